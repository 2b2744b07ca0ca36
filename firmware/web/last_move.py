"""The move that the family has to make on the real board: where each car stands, and where it ends."""

from collections.abc import Iterator, Sequence

from engine.events import Event, legs
from firmware import symbols
from firmware.match.history import Match, Step
from firmware.match.numbers import after_step, number_at, numbers_of
from firmware.scene.game_state import GameState
from firmware.symbols import Symbol
from firmware.web.boards import Drawing, Json
from firmware.web.landmarks import landmark
from firmware.web.line_ups import is_catching_up, is_head_start
from firmware.web.words import place_name, put_back, sentence, who
from firmware.wording import capitalised, text, words

_DRIVES = ("moved", "lane", "detour")
_ICONS: dict[str, Symbol] = {"entered": "move", "bumped": "bump", "fixed": "fix", **dict.fromkeys(_DRIVES, "move")}


def last_move(game_state: GameState, drawing: Drawing, match: Match) -> list[Json]:
    """A row for each car that the latest pop or fix has moved, or that an undo has just put back."""
    if not game_state.follows_pawns:
        return []
    if match.rewind and match.rewind.kept == len(match.steps):
        return list(_undone(game_state, match.rewind.steps))[::-1]
    return list(_made(game_state, drawing, match))


def _made(game_state: GameState, drawing: Drawing, match: Match) -> Iterator[Json]:
    steps = match.steps
    began = next((index for index in reversed(range(len(steps))) if _begins_a_move(steps[index])), 0)
    if steps and (is_head_start(match, began) or is_catching_up(match, began)):
        yield from _lined_up(game_state, match, began)
        began += 1
    for step, movers in zip(steps[began:], numbers_of(match).movers[began:], strict=True):
        for event in movers or step.events:
            if event.kind in _ICONS:
                number, icon = movers.get(event), symbols.mark("warp") if event.detail == "warp" else _ICONS[event.kind]
                row = _row(game_state, event, number, icon) | {"words": text(sentence(game_state, event, number))}
                if event.kind in _DRIVES:  # the trail of a move through a Warp ends where it goes in
                    row["trail"] = drawing.way(*legs(step.events[step.events.index(event) :])[0])
                yield row


def _lined_up(game_state: GameState, match: Match, index: int) -> Iterator[Json]:
    """A row for each car that begins somewhere else than usual. A latecomer's cars are not on the board yet."""
    game, step, origin = match.game, match.steps[index], match.game.board.places.start
    placed = {event.colour for event in step.events}
    usual = () if is_catching_up(match, index) else game.pieces(match.before(index)).pawns
    for pawn in reversed(game.pieces(step.position).pawns):
        colour, place = pawn
        if colour in placed and place != origin and pawn not in usual:
            name, where = who(game_state.player(colour)), place_name(game_state, colour, place, "on")
            number = number_at(game_state.cars, colour, place)
            row = _row(game_state, Event("fixed", colour, origin, place), number, "move")
            yield row | {"words": words("page.begins", name=name, where=where)}


def _begins_a_move(step: Step) -> bool:
    """A change of the turn, or a join, leaves the cars to be moved as before."""
    return bool(step.face) or (step.is_fix and not step.action.startswith(("turn ", "join ")))


def _undone(game_state: GameState, steps: Sequence[Step]) -> Iterator[Json]:
    cars = game_state.cars
    for step in steps:
        cars, movers = after_step(cars, step)
        for event in movers or step.events:
            if event.moves_pawn:
                back, number = event._replace(start=event.end, end=event.start), movers.get(event)
                yield _row(game_state, back, number, "undo") | {"words": text(put_back(game_state, back, number))}


def _row(game_state: GameState, event: Event, number: int | None, icon: Symbol) -> Json:
    def shown(place: int | None) -> Json:
        assert place is not None
        name = capitalised(text(place_name(game_state, event.colour, place)))
        return {"name": name, "landmark": landmark(game_state, event.colour, place)}

    return {"colour": event.colour, "number": number, "from": shown(event.start), "to": shown(event.end), "art": icon}
