"""Chooses the acts that a picture's script calls for."""

from collections.abc import Iterator

from engine.board import Board
from firmware import symbols
from firmware.art.shapes import pips
from firmware.scene import views
from firmware.scene.scene import Scene
from firmware.scene.script import WINNER_SECONDS, Script, times_of
from firmware.scene.sounds import SECONDS, TICK_SECONDS
from firmware.screens import bumping, driving, flourishes
from firmware.screens.animation import Act, Animation
from firmware.screens.canvas import Canvas, Figure, Spot, around
from firmware.screens.lap_strip import MARK, PAWN

_FLAG_SECONDS = 1.8
_CHEER_SECONDS = 1.15  # it fits the shortest page
_FIREWORKS = ((22, 24), (106, 22), (36, 30), (94, 28), (12, 26), (118, 26))


def animate(still: Canvas, scene: Scene, script: Script) -> Animation:
    """`still` holds the scene's picture as the presenter has drawn it."""
    return Animation(still, _acts(still, scene, script))


def _acts(still: Canvas, scene: Scene, script: Script) -> Iterator[Act]:
    begins = script[0][0]
    yield from (flourishes.wave(0, _FLAG_SECONDS, still, flag) for flag in _figures(still, symbols.face("flag")))
    match scene.picture_at(still.moment):
        case views.PawnMove() as view:
            assert scene.game_state
            yield from _move(still, scene.game_state.board, view, script)
        case views.Wave():
            yield from _come_out(still, script)
        case views.Landed() as view:
            yield from _count_pips(still.figures[-1], view.face, script)
        case views.Consequence(acts_out="bump"):
            yield from bumping.spin_home(begins, still)
        case views.Consequence(colour=str(colour)):
            yield from _reach_the_lane(still, colour, begins)
        case views.Winner() as view:
            yield from _celebrate(still, view.colour, begins)
        case views.Prize():
            icon = still.figures[-1]
            yield flourishes.bounce(begins, _CHEER_SECONDS, icon, height=3, times=2)
            yield from (flourishes.sparks(begins + at, icon.middle, icon.size // 2 + 3, 20) for at in (0, 0.6))


def _figures(still: Canvas, symbol: str) -> list[Figure]:
    return [figure for figure in still.figures if figure.symbol == symbol]


def _move(still: Canvas, board: Board, view: views.PawnMove, script: Script) -> Iterator[Act]:
    shapes = _figures(still, symbols.seat(view.victim)) if view.victim else []
    victim = next((shape for shape in shapes if shape.top >= PAWN - MARK - 1 and shape.size >= MARK), None)
    hits = [(at, victim) for at in times_of(script, ("bump",))[:1] if victim]
    yield from (bumping.burst(*hit) for hit in hits)  # first, so that the road and the car lie over it
    yield from driving.drive(still, board, view, script, victim)
    for hit in hits:
        yield from bumping.spin_off(*hit, still)
    for at in times_of(script, ("lane", "win"))[:1]:
        yield flourishes.confetti(at, SECONDS["lane"] + 0.4, view.colour, pieces=24)
        yield from (flourishes.wave(at, SECONDS["lane"], still, flag) for flag in _figures(still, "lane"))


def _come_out(still: Canvas, script: Script) -> Iterator[Act]:
    """The bottom row's shapes are the victims."""
    for arrow in _figures(still, "out"):
        yield flourishes.bounce(0, SECONDS["flag"], arrow, height=2, times=2)
    for at in times_of(script, ("bump",)):
        for figure in still.figures:
            if figure.symbol.startswith("seat-") and figure.top > PAWN:
                yield bumping.burst(at, figure)
                yield from bumping.spin_off(at, figure, still)


def _count_pips(die: Figure, face: str, script: Script) -> Iterator[Act]:
    """Without a board there are no spaces to count, so a pip swells with each tick."""

    def swell(at: float, spot: Spot) -> Act:
        def draw(canvas: Canvas, time: float) -> None:
            canvas.disc(around(spot, flourishes.between(21, 15, time / TICK_SECONDS)), ink=False)
            canvas.disc(around(spot, flourishes.between(7, 2, time / TICK_SECONDS)))

        return Act(at, TICK_SECONDS, draw, in_front=True)

    for at, (x, y) in zip(times_of(script, ("tick",)), pips(face), strict=False):
        yield swell(at, (die.left + round(die.size * x / 100), die.top + round(die.size * y / 100)))


def _reach_the_lane(still: Canvas, colour: str, begins: float) -> Iterator[Act]:
    """The car jumps for joy beside the chequered flag. In Race Champions there is a cup instead."""
    yield flourishes.confetti(begins, _CHEER_SECONDS + 0.3, colour, pieces=16)
    for figure in still.figures[1:]:
        if figure.symbol == "lane":
            yield flourishes.wave(begins, _CHEER_SECONDS, still, figure)
        elif figure.symbol == "cup":
            yield flourishes.rock(begins, _CHEER_SECONDS, figure, times=2)
            yield from (flourishes.sparks(begins + at, figure.middle, figure.size // 2, 20) for at in (0, 0.6))
        else:
            yield flourishes.bounce(begins, _CHEER_SECONDS, figure, height=3 if figure.symbol != "car" else 9, times=2)


def _celebrate(still: Canvas, colour: str, begins: float) -> Iterator[Act]:
    shape, flag, cup = still.figures
    seconds = WINNER_SECONDS - begins - 0.1
    yield flourishes.confetti(begins, seconds, colour, pieces=90)
    yield from (flourishes.sparks(begins + 0.55 * index, spot, 1, 14, 12) for index, spot in enumerate(_FIREWORKS))
    yield flourishes.wave(begins, seconds, still, flag)
    yield flourishes.rock(begins, seconds, cup, times=5)
    yield flourishes.bounce(begins, seconds, shape, height=6, times=7)
