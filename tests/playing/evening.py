"""An evening at the box with an upset at any screen. After each, a judge compares the hands' board with the box's."""

from collections import Counter
from random import Random

from engine.deck import CARDS, OUR_DECK, SIGNS, deal
from firmware.controller.dialogs.new_game import SAME_PLAYERS
from firmware.controller.question import Purpose
from firmware.match.bedtime import are_last_rounds
from firmware.match.cards import cards_met
from firmware.match.commands import AcceptTruth, Finish, FixBoard, Join, LastRounds, Play, SetPreference, SwapSeat
from firmware.match.fixes import number_cars
from firmware.match.joining import SEAT_DRIVERS, sitter
from firmware.match.perform import find_refusal
from firmware.match.slips import slips
from firmware.pace import PACES
from tests.playing.hands import DieHands, LapHands, RaceHands
from tests.rig import Rig, settings

RACE = "race-champions"
SET_UPS = {
    "cars": ("cars-trouble", {"side": "3", "cars": "3"}),
    "cars-ask": ("cars-trouble", {"side": "3", "cars": "3", "flag_entry": "ask"}),
    "classic": ("trouble", {"side": "2", "cars": "3", "one_enters": "on"}),
    "warp": ("trouble-warp", {"side": "4", "cars": "3", "warp": "2", "double": "1", "first_out": "on"}),
    "warp-far": ("trouble", {"side": "3", "cars": "3", "warp": "1", "warp_ends": "far", "first_out": "on"}),
    "own-bump": ("trouble", {"side": "3", "first_out": "on", "forced_entry": "on", "own_bump": "on"}),
    "race": (RACE, {}),
    "race-fresh": (RACE, {"limit_roll": "fresh", "extra_roll": "ask", "next_starter": "winner"}),
    "race-ask": (RACE, {"extra_roll": "ask", "detour_sign": "on"}),
    "cars-ahead": ("cars-trouble", {"side": "3", "cars": "4"}),
    "race-ahead": (RACE, {}),
}
HEAD_STARTS = {"cars-ahead": {"red": 1, "blue": 0.5}, "race-ahead": {"red": 28, "blue": 20}}
ROBOTS = ({"green": "normal"}, {"green": "easy", "blue": "hard"}, {"green": "normal", "blue": "little"}, {})
UPSETS = (
    "cut before hands", "cut after hands", "cut in the air", "cut in the menu", "cut between moving and telling",
    "undo", "undo in the air", "fix", "guess", "dawdle", "double pop", "double next", "double undo",
    "double undo in the menu", "preference", "preference on the page", "just pop", "not where I am",
    "join", "swap", "last rounds", "finish",
)  # fmt: skip
GLANCE_SECONDS = 1.0  # nobody takes in a screen or a sentence that the box cuts off sooner
_PREFERENCES = [("hints", True), ("hints", False), ("brightness", 1), *(("pace", pace) for pace in PACES)]
_ONLY_ASKED = ("last-move", "fix", "slip", "moved-already")  # the hands know that these order no move
# These come before any instruction.
_NOT_JUDGED = ("new-game", "board", "board-colour", "board-cards", "check-cards", "cards")


class Evening:
    def __init__(self, folder, set_up, seed):
        self.chance, (game, rules) = Random(f"{set_up} {seed}"), SET_UPS[set_up]
        track = [sign if self.chance.random() < 0.6 else "?" for sign in deal(OUR_DECK, self.chance)]
        pace, drivers = list(PACES)[seed % len(PACES)], ROBOTS[seed // 2 % len(ROBOTS)]
        stickers = {"numbered": seed % 2 == 1, "picture_spaces": seed % 4 in (0, 3)}
        given = settings(game, "red green blue", pace, 3, track, rules, drivers=drivers, **stickers)
        given = given._replace(head_start=HEAD_STARTS.get(set_up, {}))
        self.rig = Rig(folder, given, seed=seed).start()
        self.hands, self.die_hands = self._new_hands(), DieHands()
        self.met = Counter()  # each upset, at each screen and at each pace
        self._obeyed = self._picked = self._asked_at = None
        self._seen = set()  # pictures that repeat until a press are still the same after a look at the board

    def play(self, screens):
        for _ in range(screens):
            upset = self.chance.choice(UPSETS) if self.chance.random() < 0.55 else None
            self._glance()
            self.met.update([(upset, self.rig.screen), (upset, self.rig.frame.pace)])
            if upset == "cut before hands":
                self._cut()
                continue
            self._obey()
            if self.rig.screen == "podium" and not (upset or "").startswith(("cut", "undo", "preference")):
                if self.rig.actions[-1] != "finish":
                    return
                self._play_on_after_all()
                continue
            self._upset(upset)

    def _upset(self, upset):
        rig = self.rig
        match upset:
            case _ if rig.saved.just_pop and len(rig.saved.just_pop.steps) > 20:  # before it forgets its first rolls
                self._follow_again()
            case "cut after hands":
                self._cut()
            case "cut in the menu":
                rig.menu()
                self._cut()
            case "undo":
                rig.undo()
            case "double undo":
                self._double_tap("undo")
            case "double undo in the menu":
                rig.menu()
                self._double_tap("undo")
            case "double next":
                self._double_tap("next")
            case "dawdle":
                self._dawdle()
            case "preference" | "preference on the page":
                self._prefer(by_menu=upset == "preference")
            case "fix" | "guess" | "just pop" if rig.saved.just_pop:
                self._follow_again()
            case "just pop" if rig.scene.game_state.offers.can_just_pop:
                self.die_hands = DieHands()
                rig.menu("Just pop", True)
            case "fix" if self._is_judged:
                self._fix()
            case "guess" if not rig.match.over and slips(rig.match):
                rig.menu("Fix board")
                rig.pop()
                while rig.screen == "slip":
                    rig.pop()
            case "not where I am" if self._is_judged and not rig.saved.just_pop and rig.screen != "podium":
                self._take_a_truth()
            case "join" | "swap" if rig.screen not in _NOT_JUDGED and not rig.match.over:
                self._change_seats(upset)
            case "last rounds" if self._is_judged and rig.scene.game_state.offers.can_finish:
                rig.remote(LastRounds(on=not are_last_rounds(rig.saved)))
            case "finish" if self._is_judged and not (rig.match.over or rig.saved.just_pop):
                self._finish_too_soon()
            case _ if rig.screen != "podium":
                self._press_on(upset)

    # Looking and listening

    def _new_hands(self):
        match = self.rig.match
        return RaceHands(match) if match.game.name == RACE else LapHands(match)

    @property
    def _is_judged(self):
        """Not while a report has more parts, nor before the box has asked about an open roll after power-on."""
        rig = self.rig
        is_unfinished = rig.box.controller._dialogs.game_dialog.question.purpose is Purpose.RESUME
        return not is_unfinished and rig.screen not in _NOT_JUDGED

    def _glance(self):
        """Waits for a screen that stays long enough to be taken in."""
        rig, scene = self.rig, None
        while rig.busy or (rig.scene is not scene and rig.scene is not self._obeyed):
            scene = rig.scene
            rig.wait(0.1 if rig.busy else GLANCE_SECONDS)

    def _chosen(self):
        return self.rig.view

    def _take_in(self):
        rig = self.rig
        if rig.scene is not self._obeyed and (rig.stamp, rig.view) not in self._seen:
            if rig.screen != "board-colour":  # the same picture may be needed again, after a latecomer's first one
                self._seen.add((rig.stamp, rig.view))
            asking = getattr(rig.view, "asking", False)
            if not asking or self._asked_at != rig.stamp:  # a question may go on over several screens
                (self.die_hands if rig.saved.just_pop else self.hands).obey(rig.pictures)
            self._asked_at = rig.stamp if asking else self._asked_at

    def _obey(self):
        rig = self.rig
        if self._picked:
            self.hands.pick(self._picked)
        self._picked = None
        if rig.screen not in _ONLY_ASKED:
            self._take_in()
        self._obeyed = rig.scene
        if rig.screen == "resume":  # it only asks whether to play on
            return
        if rig.saved.just_pop:
            assert self.die_hands.agree_with(rig.saved), f"{rig.saved.just_pop.actions} {rig.voice.said[-4:]}"
        elif self._is_judged:
            agree = self.hands.agree_with(rig.scene.game_state)
            assert agree, f"{rig.screen} {rig.actions[-6:]} {self.hands.places} {rig.state} {rig.voice.said[-4:]}"

    # Upsets

    def _cut(self):
        self._picked = None
        self.rig.restart()

    def _press_on(self, upset):
        rig = self.rig
        if rig.choice.value == SAME_PLAYERS:  # they mean to play on
            rig.step()
        if rig.screen == "moved-already":
            self._say_what_was_moved()
        elif rig.screen == "fix" and isinstance(rig.choice.value, str):  # no slip is offered, and no car is elsewhere
            return rig.undo()
        elif rig.frame.is_choosing:
            for _ in range(self.chance.randrange(len(rig.scene.choices))):
                rig.step()
            self._picked = self._chosen()
            if upset == "cut between moving and telling" and rig.screen == "choose":
                self.hands.pick(self._picked)
                return self._cut()
        rig.ready()
        if upset == "double pop":
            return self._double_tap("pop")
        rig.press()
        if rig.busy and upset == "cut in the air":
            self._cut()
        elif rig.busy and upset == "undo in the air":
            rig.press("undo")
        return None

    def _say_what_was_moved(self):
        """Steps to the move that the hands have made, if they have made one."""
        rig = self.rig
        nothing_moved = self.hands.agree_with(rig.scene.game_state)
        for _ in rig.scene.choices:
            if self.hands.has_made(rig.view) if rig.choice.value else nothing_moved:
                return
            rig.step()
        raise AssertionError(f"no picture is like {self.hands.places}: {rig.actions[-6:]}")

    def _double_tap(self, button):
        """At the instant pace both taps count. Then nobody can be told of a first roll, so the hands are given it."""
        rig, stamp = self.rig, self.rig.stamp
        rig.wait(rig.frame.pace.quiet)
        if rig.stamp != stamp:  # a robot has popped meanwhile
            return None
        rig.press(button)
        if not rig.frame.pace.quiet and (button == "pop" or rig.saved.just_pop):
            self._obey()
            if button == "pop":
                return None if rig.screen == "podium" else self._press_on(None)
        rig.wait(self.chance.uniform(0, 0.25))
        return rig.press(button)

    def _dawdle(self):
        """Nobody presses, so a robot may pop."""
        rig, gives_up_at = self.rig, self.rig.now + 20
        while rig.scene is self._obeyed and rig.frame.until < gives_up_at and not rig.busy:
            rig.wait(rig.frame.until - rig.now)

    def _prefer(self, by_menu):
        """The box comes back to the screen that the hands have already obeyed."""
        rig, (name, value) = self.rig, self.chance.choice(_PREFERENCES)
        before, robot_may_pop = (rig.screen, rig.stamp), rig.match.robot_level(rig.match.position.turn)
        if by_menu:
            rig.menu(name, SetPreference(name, value))
        else:
            rig.prefer(name, value)
        assert getattr(rig.saved.preferences, name) == value
        if not (robot_may_pop and rig.stamp != before[1]):
            assert (rig.screen, rig.stamp) == before
            self._obeyed = rig.scene

    def _change_seats(self, upset):
        """At a full table, somebody leaves instead of joining. Before a swap, a child may have moved untold."""
        rig, chance = self.rig, self.chance
        offers, drivers = rig.scene.game_state.offers, (None, None, *SEAT_DRIVERS)
        if upset == "swap":
            colour = chance.choice((rig.saved.in_play.position.turn, chance.choice(offers.swappable)))
            driver = chance.choice([each for each in drivers if each != sitter(rig.saved, colour).driver])
            if rig.screen == "choose" and driver and colour == rig.scene.seat and chance.random() < 0.5:
                self.hands.pick(self._chosen())
            rig.remote(SwapSeat(colour, driver))
        elif offers.free_seats:
            rig.remote(Join(chance.choice(offers.free_seats), chance.choice(drivers), chance.random() < 0.7))
        elif self._is_judged and not rig.saved.just_pop:
            rig.remote(Play(f"drop {chance.choice(offers.fixes.drop)}"))

    def _finish_too_soon(self):
        """The family thinks better of it, so that the evening goes on."""
        self.rig.remote(Finish())
        self._glance()
        self._obey()
        self.rig.undo()

    def _play_on_after_all(self):
        """Or most evenings would be cut short by the last rounds."""
        self.rig.undo()
        self._glance()
        self._obey()
        if are_last_rounds(self.rig.saved):
            self.rig.remote(LastRounds(on=False))

    def _follow_again(self):
        """The family has moved a car by itself. It says where all of them stand."""
        rig = self.rig
        places = {colour: rig.match.pieces.places(colour) for colour in rig.match.pieces.colours}
        self.chance.choice(list(places.values()))[0] = self.chance.choice(rig.match.game.board.places[:-4])
        if not find_refusal(rig.saved, fix := FixBoard(number_cars(places))):
            for colour, mine in places.items():
                self.hands.put(colour, mine)
            self.die_hands = DieHands(has_played_all=True)
            rig.remote(fix)

    def _take_a_truth(self):
        """The hands take any of the likely truths, so it is the report that has to bring their board into step."""
        rig = self.rig
        if len(rig.scene.choices) == 1:
            rig.press("next")
        truths = [choice.value for choice in rig.scene.choices if isinstance(choice.value, AcceptTruth)]
        if truths:
            rig.take(self.chance.choice(truths))
            self.met["truth taken", rig.screen] += 1

    def _fix(self):
        """A pawn is really elsewhere; or a sign, the turn or the players are not as the box has them."""
        rig, chance = self.rig, self.chance
        fixes, saved = rig.scene.game_state.offers.fixes, rig.saved
        if not fixes:
            return
        kind = chance.choices(("car", "sign", "tokens", "turn", "drop"), (10, 12 * fixes.signs, fixes.signs, 3, 1))[0]
        if kind == "car":
            colour = chance.choice(fixes.cars)
            mine = list(self.hands.places[colour])
            mine[chance.randrange(len(mine))] = chance.choice(rig.match.game.board.places[:-4])
            fix = FixBoard(number_cars({colour: mine}))
            if mine != self.hands.places[colour] and not find_refusal(saved, fix):
                self.hands.put(colour, mine)
                rig.remote(fix)
        elif kind == "sign":
            met = list(cards_met(rig.match))[:3]
            card = chance.choice([*met, *met, *(pawn.place or CARDS for pawn in rig.match.pieces.pawns)])
            rig.remote(FixBoard(cards=((card, chance.choice((*SIGNS, "?"))),)))
        elif kind == "tokens":
            fix = FixBoard(tokens=((chance.choice(fixes.cars), chance.randrange(2)),))
            if not find_refusal(saved, fix):
                rig.remote(fix)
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
