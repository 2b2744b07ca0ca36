"""The order of a turn's pictures, who is lit, and bringing the last move back."""

from random import Random

import pytest

from engine.catalogue import GAMES
from engine.deck import OUR_DECK, deal
from engine.layouts import WAITING
from engine.rules import COLOURS
from firmware.scene.views import Instruction, PawnMove, Wave, WhoseTurn
from firmware.wording import text
from tests.menu_paths import menu_items
from tests.rig import FOUR, settings
from tests.sweeps import first_is_quick


def showing(rig):
    return type(rig.picture).__name__, *(colour for colour in COLOURS if rig.lit(colour))


def test_a_turn_is_whose_turn_the_die_the_instruction_each_consequence_and_the_next_turn(boot):
    rig, seen = boot(players="red yellow green", pace="relaxed").start().arrange("fix green 0 17"), []
    rig.pop("1", "1", "1")
    rig.wait(10)
    rig.rolls.append("3")
    for moment in range(100):
        seen.append(showing(rig))
        rig.press() if moment == 0 else rig.wait(0.1)
    assert list(dict.fromkeys(seen)) == [
        ("WhoseTurn", "red"),
        ("Tumble", "red"),
        ("Landed", "red"),
        ("PawnMove", "red"),
        ("Consequence", "green"),
        ("WhoseTurn", "yellow"),
    ]


def test_the_last_move_stays_in_small_and_next_brings_it_back_and_offers_the_board(boot):
    rig = boot(pace="relaxed").start()
    rig.pop("3")
    ordered = rig.picture
    rig.wait(20)
    last = rig.picture.last
    assert (last.colour, last.face, text(last.caption)) == ("red", "3", "red")
    rig.press("next")
    rig.wait(70)
    assert (rig.picture.move, rig.lit("red")) == (ordered.move, True)
    rig.take("Show board")
    assert rig.screen == "board"
    rig.play_until(lambda: rig.screen == "move", limit=4)
    assert (showing(rig), rig.voice.saying) == (("WhoseTurn", "green"), "Over to Green.")
    rig.press("next")
    rig.pop("2")
    assert rig.actions == ["pop 3", "pop 2"]


def test_a_robot_waits_while_the_last_move_is_back(boot):
    rig = boot(pace="relaxed", drivers={"green": "hard"}).start()
    rig.pop("3")
    rig.next_picture()
    assert rig.picture.robot
    rig.press("next")
    rig.wait(70)
    assert (rig.actions, showing(rig)) == (["pop 3"], ("PawnMove", "red"))
    rig.pop("2")
    assert rig.actions == ["pop 3", "pop 2"]


@pytest.mark.parametrize("how", ["menu", "sleep"])
def test_coming_back_to_the_turn_does_not_order_the_move_again(boot, how):
    rig = boot(pace="relaxed").start()
    rig.pop("3")
    rig.wait(130 if how == "sleep" else 10)
    rig.press() if how == "sleep" else rig.menu("Hints", "Show the best car")
    assert showing(rig) == ("WhoseTurn", "green")


def test_after_a_pick_the_move_is_not_ordered_again_but_can_be_brought_back(boot):
    rig = boot(pace="relaxed").start().arrange("fix red -1 9")
    rig.pop("3")
    rig.take("move 0")
    assert (rig.picture.move, rig.picture.face, rig.voice.saying) == (("red", 3, 3), None, "Over to Green.")
    rig.next_picture()
    assert showing(rig) == ("WhoseTurn", "green")
    rig.press("next")
    assert rig.picture.move == ("red", 0, 3)


@pytest.mark.parametrize("game", first_is_quick(["cars-trouble", "trouble"]))
def test_cars_are_always_offered_front_first_and_only_the_movers_are_shown(boot, game):
    rig, chance, choices = boot(game, FOUR).start(), Random(1), 0
    while choices < 40:
        if rig.screen == "choose":
            choices += 1
            starts = [view.move.start for _, view, *_ in rig.scene.choices]
            assert starts == sorted(starts, reverse=True)
            on_board = {place for place in rig.cars(rig.state["turn"]) if place >= 0}
            assert set(rig.view.others) == on_board - {rig.view.move.start}
            rig.take(chance.choice(rig.scene.choices).value)
        else:
            rig.pop()


def held_by(picture):
    """What the picture tells hands to do, as (colour, deed)."""
    if isinstance(picture, Wave):
        bumped = {(entrant.victim, "bumped") for entrant in picture.entrants if entrant.victim}
        return {(entrant.colour, "entered") for entrant in picture.entrants} | bumped
    if isinstance(picture, PawnMove):
        victim = [f"seat-{picture.victim}", "garage"] if picture.victim else []
        symbols = [*picture.extras, *victim, "out" if picture.move.start == WAITING else "drive"]
    else:
        symbols = [*picture.extras, picture.subject]
    others = [symbol.removeprefix("seat-") for symbol in symbols if symbol.startswith("seat-")]
    deeds = {"drive": "moved", "out": "entered", "hop": "hop", "leave": "guido", "cup": "token", "lane": "lane"}
    own = {deeds[symbol] for symbol in symbols if symbol in deeds}
    own |= {"detour" for symbol in symbols if symbol.startswith("back-")}
    return {(picture.colour, deed) for deed in own} | {
        (other, "bumped" if "garage" in symbols else "missed") for other in others
    }


def needed_by(events):
    implied = {"lane": ("moved", "lane"), "token": ("token",)}
    kinds = ("moved", "entered", "bumped", "lane", "detour", "missed", "token")
    needed = {(e.colour, deed) for e in events if e.kind in kinds for deed in implied.get(e.kind, (e.kind,))}
    return needed | {(event.colour, event.detail) for event in events if event.detail in ("hop", "guido")}


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_the_first_picture_holds_all_that_hands_must_do_and_a_little_driver_needs_one_press(boot, game):
    little = dict.fromkeys(COLOURS, "little")
    rig, deeds = boot(game, FOUR, drivers=little, track=deal(OUR_DECK, Random(1))).start(), set()
    while not rig.match.winner:
        before = len(rig.actions)
        rig.pop()
        if len(rig.actions) == before:
            assert rig.screen in ("track", "track-hint", "whose-turn")  # only between races
            continue
        needed = needed_by(rig.match.events_since(before))
        assert isinstance(rig.picture, PawnMove | Instruction | Wave)
        assert held_by(rig.picture) == needed
        deeds |= {deed for _, deed in needed}
    assert deeds >= ({"detour", "guido", "missed"} if game == "race-champions" else {"entered", "bumped", "lane"})


def test_a_little_driver_is_never_popped_for(boot):
    rig = boot(pace="relaxed", drivers={"green": "little"}).start()
    rig.pop("3")
    rig.wait(100)
    assert (rig.actions, isinstance(rig.picture, WhoseTurn), rig.picture.robot) == (["pop 3"], True, False)


def test_no_move_is_brought_back_that_has_been_undone_or_is_still_to_be_picked(boot):
    rig = boot(buttons=1).start().arrange("fix green -1 9")
    rig.pop("3", "2")
    rig.menu()
    assert "last-move" not in menu_items(rig.box.controller)
    rig.restart(settings())
    rig.press("undo")
    rig.play_until(lambda: rig.screen == "whose-turn" or isinstance(rig.pictures[-1], WhoseTurn), limit=12)
    rig.press("next")
    assert rig.screen == "board"
