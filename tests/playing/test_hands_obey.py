"""Told once, as a property: with a cut, an undo or a fix at any screen, hands that obey have the box's board."""

from collections import Counter
from random import Random

import pytest

from engine.deck import CARDS, OUR_DECK, SIGNS, deal
from firmware.controller.dialogs import turn
from firmware.controller.narration import changes
from firmware.match.commands import FixBoard, Play
from firmware.match.fixes import number_cars
from firmware.match.perform import find_refusal
from firmware.match.slips import slips
from tests.playing.hands import LapHands, RaceHands
from tests.rig import Rig, settings
from tests.sweeps import first_is_quick

RACE = "race-champions"
SET_UPS = {
    "cars": ("cars-trouble", {"side": "3", "cars": "3"}),
    "cars-ask": ("cars-trouble", {"side": "3", "cars": "3", "flag_entry": "ask"}),
    "classic": ("trouble", {"side": "2", "cars": "3", "one_enters": "on"}),
    "warp": ("trouble-warp", {"side": "4", "cars": "3", "warp": "2", "double": "1", "first_out": "on"}),
    "warp-far": ("trouble", {"side": "3", "cars": "3", "warp": "1", "warp_ends": "far", "first_out": "on"}),
    "race": (RACE, {}),
    "race-fresh": (RACE, {"limit_roll": "fresh", "extra_roll": "ask", "next_starter": "winner"}),
    "race-ask": (RACE, {"extra_roll": "ask", "detour_sign": "on"}),
}
UPSETS = ("cut before hands", "cut after hands", "cut in the air", "undo", "undo in the air", "fix", "guess")


class Evening:
    """At each screen, one upset or none. After it the hands obey, and a judge compares the two boards."""

    def __init__(self, folder, set_up, seed):
        self.chance, (game, rules) = Random(f"{set_up} {seed}"), SET_UPS[set_up]
        track = [sign if self.chance.random() < 0.6 else "?" for sign in deal(OUR_DECK, self.chance)]
        drivers = {"green": "normal"} | ({"blue": "little"} if seed % 3 == 0 else {})
        given = settings(game, "red green blue", "brisk", 3, track, rules, numbered=seed % 2 == 1, drivers=drivers)
        self.rig = Rig(folder, given, seed=seed).start()
        self.hands = self._new_hands()
        self.met = Counter()  # each upset, at each screen
        self._obeyed = self._picked = self._asked_at = None

    def play(self, screens):
        for _ in range(screens):
            upset = self.chance.choice(UPSETS) if self.chance.random() < 0.45 else None
            self.met[upset, self.rig.screen] += 1
            if upset == "cut before hands":
                self._cut()
                continue
            self._obey()
            if self.rig.screen == "podium" and upset != "undo":
                return
            match upset:
                case "cut after hands":
                    self._cut()
                case "undo":
                    self.rig.press("undo")
                case "fix" if self.rig.screen != "resume":
                    self._fix()
                case "guess" if not self.rig.match.over and slips(self.rig.match):
                    self.rig.menu("Fix board")
                    self.rig.pop()
                case _:
                    self._press_on(upset)

    def _cut(self):
        self._picked = None
        self.rig.restart()

    def _new_hands(self):
        match = self.rig.match
        return RaceHands(match.game) if match.game.name == RACE else LapHands(match.game, match.numbered)

    def _chosen(self):
        return self.rig.view

    def _take_in(self):
        rig = self.rig
        if rig.scene is not self._obeyed:
            asking = getattr(rig.view, "asking", False)
            if not asking or self._asked_at != rig.stamp:  # a question may go on over several screens
                for picture in rig.pictures:
                    self.hands.obey(picture)
            self._asked_at = rig.stamp if asking else self._asked_at
        self._obeyed = rig.scene

    def _obey(self):
        rig = self.rig
        if self._picked:
            self.hands.pick(self._picked)
        self._picked = None
        self._take_in()
        if rig.screen not in ("resume", "check-cards", "cards"):
            agree = self.hands.agree_with(rig.scene.game_state)
            assert agree, f"{rig.screen} {rig.actions[-6:]} {self.hands.places} {rig.state} {rig.voice.said[-4:]}"

    def _press_on(self, upset):
        rig = self.rig
        if rig.frame.is_choosing:
            for _ in range(self.chance.randrange(len(rig.scene.choices))):
                rig.step()
            self._picked = self._chosen()
        rig.ready()
        rig.press()
        if rig.busy and upset == "cut in the air":
            self._cut()
        elif rig.busy and upset == "undo in the air":
            rig.press("undo")
        while rig.busy:
            rig.wait(0.1)

    def _fix(self):
        """A pawn is really elsewhere; or a sign, the turn or the players are not as the box has them."""
        rig, chance = self.rig, self.chance
        fixes, saved = rig.scene.game_state.offers.fixes, rig.saved
        if not fixes:
            return
        kind = chance.choices(("car", "sign", "turn", "drop"), (10, 12 * fixes.signs, 3, 1))[0]
        if kind == "car":
            colour = chance.choice(fixes.cars)
            mine = list(self.hands.places[colour])
            mine[chance.randrange(len(mine))] = chance.choice(rig.match.game.board.places[:-4])
            fix = FixBoard(number_cars({colour: mine}))
            if mine != self.hands.places[colour] and not find_refusal(saved, fix):
                self.hands.put(colour, mine)
                rig.remote(fix)
        elif kind == "sign":
            met = [event.end for event in rig.match.events_since(rig.match.last_pop()) if event.kind == "sign"]
            card = chance.choice([*met, *met, *(pawn.place or CARDS for pawn in rig.match.pieces.pawns)])
            rig.remote(FixBoard(cards=((card, chance.choice((*SIGNS, "?"))),)))
        else:
            rig.remote(Play(f"{kind} {chance.choice(getattr(fixes, kind))}"))


def evenings(folder, set_up, seeds, screens, kind=Evening):
    met = Counter()
    for seed in seeds:
        evening = kind(folder / f"{set_up}-{seed}", set_up, seed)
        try:
            evening.play(screens)
        finally:
            evening.rig.close()
        met += evening.met
    return met


@pytest.mark.parametrize("set_up", first_is_quick(SET_UPS))
def test_a_short_evening(tmp_path, set_up):
    assert {upset for upset, _ in evenings(tmp_path, set_up, (1, 2), 60)} == {None, *UPSETS}


@pytest.mark.sweep
@pytest.mark.parametrize("set_up", SET_UPS)
def test_whole_games_meet_every_upset_at_each_kind_of_screen(tmp_path, set_up):
    met = evenings(tmp_path, set_up, range(3, 15), 400)
    screens = {"resume", "recap", "put-back", "fixed", "sign-kind" if set_up.startswith("race") else "choose"}
    assert {(upset, screen) for upset in UPSETS for screen in screens} <= set(met)


@pytest.mark.sweep
def test_it_notices_a_cut_that_loses_what_to_put_back(tmp_path, monkeypatch):
    recap = changes.recap
    monkeypatch.setattr(changes, "recap", lambda told: recap(type(told)(told.match._replace(rewind=None))))
    with pytest.raises(AssertionError, match=r"recap|choose|line-up"):
        evenings(tmp_path, "cars", range(1, 9), 200)


@pytest.mark.sweep
def test_it_notices_a_move_that_is_ordered_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(turn, "_report_for", lambda command, before, told: told.report_pop(told.match.last_pop()))
    with pytest.raises((AssertionError, ValueError)):
        evenings(tmp_path, "cars", range(1, 9), 200)
