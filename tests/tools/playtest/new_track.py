"""The first race of Race Champions on a track that the children laid, of which the box knows no card."""

from contextlib import closing
from itertools import product
from random import Random
from typing import NamedTuple

from engine.deck import CARDS, LIMITS, OUR_DECK, SIGNS, UNKNOWN, deal
from engine.race_champions import RaceChampions, is_within
from firmware.match.commands import Start
from firmware.match.track import action
from firmware.match.unknown_cards import highest_rolls
from tests.rig import FOUR, settings
from tests.tools.playtest.boards import RaceBoard
from tests.tools.playtest.children import TELLING, Children, Evening
from tests.tools.playtest.quick_rig import QuickRig
from tests.tools.playtest.reader import read_race, signs_offered, spaces_back
from tests.tools.playtest.table import row

GAME = RaceChampions.name
MOST_PRESSES_A_ROLL = 3
POP_ALONE = "pop-alone"  # a habit: this child moves its car, and presses POP at any question
# The boxed deck's make-up is not known, so two that are unlike ours are played too.
DECKS = {
    "our deck": OUR_DECK,
    "a deck with as many of each sign": (SIGNS * 4)[:CARDS],
    "a deck with as many of each kind": (*LIMITS, "limit3", "limit4", "oil", *("oil", "mater", "guido") * 8)
    + ("works2", "works4") * 4,
}


class FirstRace(NamedTuple):
    deck: str = "our deck"
    knows_deck: bool = False
    players: int = 3
    buttons: int = 3
    habit: str = "obedient"
    seed: int = 1


class Raced(NamedTuple):
    rolls: int
    presses: int  # of any button, the pops too
    ruled_wrongly: bool  # the box, the table and a referee who sees the cards did not all agree
    false_cards: int
    cards_learned: int  # wholly or in part


def race(planned):
    given = settings(GAME, " ".join(FOUR.split()[: planned.players]), "relaxed", planned.buttons)
    track = deal(DECKS[planned.deck], Random(f"track {planned.seed}"))
    with closing(QuickRig(given, planned.seed)) as rig:
        rig.remote(Start(rig.saved.answers._replace(deck=DECKS[planned.deck] if planned.knows_deck else ())))
        tally = _Racers(rig, Evening(GAME, planned.buttons, planned.habit, seed=planned.seed), track).play()
        learned = [sign == true for sign, true in zip(rig.match.pieces.signs, track, strict=True) if sign != UNKNOWN]
        for card, roll in highest_rolls(rig.match).items():
            learned.append(track[card - 1] == "oil" or is_within(roll, track[card - 1]))
    return Raced(tally.pops, tally.presses, tally.differed_at is not None, learned.count(False), len(learned))


def presses_a_roll(races):
    return sum(each.presses for each in races) / sum(each.rolls for each in races)


def rows(each_of, races):
    """With one button a hold counts as one press however far it steps, so the target is held with three."""
    seeds, counts = range(1, races + 1), (2, 3, 4)
    planned = [FirstRace(*each, seed=seed) for *each, seed in product(DECKS, (False, True), counts, seeds)]
    others = [("obedient", 1), *product(("masher", POP_ALONE), (3, 1))]
    planned += (FirstRace(buttons=buttons, habit=habit, seed=seed) for (habit, buttons), seed in product(others, seeds))
    raced = dict(zip(planned, each_of(race, planned), strict=True))

    def races_like(kind):
        return [raced[kind._replace(seed=seed)] for seed in seeds]

    what = "Presses a roll in the first race on a new track"
    for deck, knows_deck in product(DECKS, (False, True)):
        figures = [presses_a_roll(races_like(FirstRace(deck, knows_deck, players))) for players in counts]
        which = f"{what} for 2, 3 and 4 players, with {deck}, {'known' if knows_deck else 'unknown'} to the box"
        shown = ", ".join(f"{figure:.2f}" for figure in figures)
        yield row(GAME, which, shown, str(MOST_PRESSES_A_ROLL), max(figures) <= MOST_PRESSES_A_ROLL)
    yield row(GAME, f"{what}, with one button", f"{presses_a_roll(races_like(FirstRace(buttons=1))):.2f}")
    answered = [each.ruled_wrongly for kind, each in raced.items() if kind.habit != POP_ALONE]
    yield row(GAME, "Such races with a wrong ruling", f"{sum(answered)} of {len(answered)}", "0", not any(answered))
    false, learned = (sum(each[field] for each in raced.values()) for field in (-2, -1))
    what = "False cards learned in them, even from a masher or from POP alone"
    yield row(GAME, what, f"{false} of {learned:,}", "0", learned > 0 and not false)


class _Racers(Children):
    """At a question they look for the sign under their car among the pictures. They know no rule."""

    def __init__(self, rig, evening, track):
        super().__init__(rig, evening)
        self.board = RaceBoard(rig.match.game.players, track)
        self._referee = rig.match.play(action(track))

    def _is_over(self):
        return bool(self.rig.match.pieces.tokens)

    def _agrees(self):
        """Under POP alone no unknown sign does anything, so that race is not the referee's."""
        box, referee = self.rig.match.position, self._referee.position
        ruled_rightly = (box.turn, box.spaces, box.repairing) == (referee.turn, referee.spaces, referee.repairing)
        return super()._agrees() and (ruled_rightly or self.evening.habit == POP_ALONE)

    def _take_the_turn(self, bitmap):
        seen, rig = read_race(bitmap), self.rig
        if self.evening.habit != POP_ALONE:
            self._referee = self._referee.play(f"pop {seen.face}")
        if not seen.asking:
            self._race(seen)
            return
        self.board.cars[seen.colour] += int(seen.face)
        self._use_hands(1, int(seen.face), 0)
        if self.evening.habit != POP_ALONE:
            sign = self.board.signs[self.board.cars[seen.colour] - 1]
            self._step_until(lambda: sign in signs_offered(rig.bitmap()))
        self._wait_from_last_press(self._about(TELLING))
        self._press_until_it_counts()
        if back := spaces_back(rig.bitmap()):
            self.board.cars[seen.colour] = max(self.board.cars[seen.colour] - back, 0)
        self._mash()
        self._use_hands(bool(back), back, 0)
