"""Told once, as a property: whatever happens at any screen and any pace, hands that obey have the box's board."""

import pytest

from firmware import pace
from firmware.controller.dialogs import just_pop, reporting, start_up, turn
from firmware.controller.running_dialog import RunningDialog
from tests.playing.evening import SET_UPS, UPSETS, evenings
from tests.sweeps import first_is_quick

CUTS = ("cut before hands", "cut after hands", "cut between moving and telling")


@pytest.mark.parametrize("set_up", first_is_quick(SET_UPS))
def test_a_short_evening(tmp_path, set_up):
    assert {upset for upset, _ in evenings(tmp_path, set_up, (2, 3, 4), 70)} >= {None, *UPSETS}


@pytest.mark.sweep
@pytest.mark.parametrize("set_up", SET_UPS)
def test_long_evenings_meet_every_upset_at_each_pace_and_a_cut_at_each_kind_of_screen(tmp_path, set_up):
    met = evenings(tmp_path, set_up, range(4, 13), 300)
    screens = {"resume", "recap", "put-back", "just-pop", "sign-kind" if set_up.startswith("race") else "choose"}
    assert {(upset, each) for upset in UPSETS for each in pace.PACES.values()} <= set(met)
    assert met["truth taken", "fixed"]
    assert screens <= {screen for upset, screen in met if upset in CUTS}


def lose_what_to_put_back(monkeypatch):
    recap = start_up.recap
    monkeypatch.setattr(start_up, "recap", lambda told: recap(type(told)(told.match._replace(rewind=None))))


def order_a_move_twice(monkeypatch):
    monkeypatch.setattr(turn, "_report_for", lambda command, before, told: told.report_pop(told.match.last_pop()))


def let_a_robot_pop_at_once(monkeypatch):
    monkeypatch.setitem(pace.PACES, "instant", pace.PACES["instant"]._replace(picture=0.05, per_space=0, robot=0))


def show_only_the_last_of_two_undos(monkeypatch):
    monkeypatch.setattr("firmware.controller.running_dialog.PAGE_SECONDS", 0)


def show_only_the_last_pawn(monkeypatch):
    monkeypatch.setattr(reporting, "earlier_parts", lambda context, report: iter(()))


def forget_that_children_move_first(monkeypatch):
    monkeypatch.setattr(start_up, "moves_on_offer", lambda match: ())


def speak_an_old_roll_as_new(monkeypatch):
    monkeypatch.setattr(just_pop, "_old_roll", lambda roll, icon, caption: roll)


def start_again_after_a_preference(monkeypatch):
    def start_again(dialog, preferences):
        dialog.__init__(dialog._make_dialog, dialog._context, 0)

    monkeypatch.setattr(RunningDialog, "set_preferences", start_again)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "spoil",
    [
        lose_what_to_put_back,
        order_a_move_twice,
        let_a_robot_pop_at_once,
        show_only_the_last_of_two_undos,
        show_only_the_last_pawn,
        forget_that_children_move_first,
        speak_an_old_roll_as_new,
        start_again_after_a_preference,
    ],
)
def test_it_notices_a_box_that_is_made_to(tmp_path, monkeypatch, spoil):
    spoil(monkeypatch)
    with pytest.raises((AssertionError, ValueError)):
        evenings(tmp_path, "cars", range(4, 16), 400)
