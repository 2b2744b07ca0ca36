"""Head starts on the box: how they are offered, told, kept and taken back."""

import pytest

from engine.record import write_record
from firmware.match.commands import AcceptTruth, Finish, Pop
from firmware.match.truths import likely_truths
from firmware.scene.views import PawnMove
from tests.playing.setting_up import answer, go_to, open_more
from tests.rig import settings

MATERS = ("mater",) * 41


def racing(boot, **more):
    """Red begins five cards from the line, and green is one roll from winning the first race."""
    rig = boot("race-champions", "green red", track=MATERS, head_start={"red": 5}, **more).start()
    return rig.arrange("place green 40")


def spaces(rig):
    return {colour: player["space"] for colour, player in rig.state["players"].items()}


def lose(rig, winner="green"):
    """The game ends with that colour in front, and the podium waits for its answer."""
    rig.arrange(f"place {winner} 31 30 29 5").remote(Finish())
    rig.play_until(lambda: rig.screen == "podium" and rig.choice.value is True, limit=4)


def rematch(rig):
    number = rig.match.number
    rig.play_until(lambda: rig.match.number > number, limit=3)


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_person_against_a_robot_is_offered_one_beside_go(boot, buttons):
    rig = boot(drivers={"green": "normal"}, buttons=buttons)
    go_to(rig, "ready")
    assert rig.voice.saying.startswith("A head start for red? One car begins at the end of the lane. No Go")
    rig.take(True)
    assert (rig.actions, rig.match.can_undo) == (["place red 0 -1 -1 31"], False)
    assert "Red has a head start. One car begins at the end of the lane." in rig.voice.saying
    assert 31 in [picture.move.end for picture in rig.pictures if isinstance(picture, PawnMove)]
    assert "place red 0 -1 -1 31" in write_record(rig.match.record())


def test_pop_alone_gives_none_and_takes_no_more_presses(boot):
    rig = boot(drivers={"green": "normal"}).start()
    assert (rig.presses, rig.actions) == (4, [])


def test_two_people_are_offered_none(boot):
    rig = boot()
    go_to(rig, "ready")
    assert [choice.value for choice in rig.scene.choices] == ["go", "more"]


def test_a_shorter_game_is_offered_a_smaller_one(boot):
    rig = boot(drivers={"green": "normal"})
    open_more(rig, "How long?", "2", "go")
    assert rig.screen == "head-start-offer"
    rig.take(True)
    assert (rig.match.head_starts, rig.cars("red")) == ({"red": 0.5}, [0, 13])


@pytest.mark.parametrize(
    ("game", "size", "action"),
    [
        ("cars-trouble", 2, "place green 0 -1 31 30"),
        ("trouble", 1, "place green -1 -1 -1 31"),
        ("trouble-warp", 0.25, "place green -1 -1 -1 5"),  # 6 is a Warp
        ("maedn", 0.75, "place green 0 -1 -1 29"),
        ("race-champions", 8, "place green 8"),
    ],
)
def test_the_family_can_give_any_seat_one_in_every_game(boot, game, size, action):
    rig = boot(game)
    open_more(rig, "head-starts", 0, size, "go")
    assert rig.start().actions == [action]
    told = rig.voice.saying
    assert "has a head start." in told
    rig.restart()
    rig.take("play")
    rig.play_until(lambda: rig.screen == "line-up", limit=2)
    assert (rig.actions, rig.voice.saying) == ([action], told)


def test_a_part_of_a_lap_never_puts_a_car_on_a_start_or_on_another_car(boot):
    rig = boot(players="red yellow green blue", head_start={"red": 0.5, "yellow": 0.25, "blue": 0.75}).start()
    assert [max(rig.cars(colour)) for colour in ("red", "yellow", "blue")] == [13, 5, 18]


def test_a_rematch_keeps_them_and_whoever_came_last_starts(boot):
    rig = boot(players="red yellow green", head_start={"yellow": 1}).start()
    lose(rig)
    assert rig.match.position.finished == ("green", "yellow", "red")
    rematch(rig)
    assert (rig.match.position.turn, rig.actions) == ("red", ["place yellow 0 -1 -1 31"])
    lose(rig, "red")
    rematch(rig)
    assert rig.match.position.turn == "green"


def test_three_losses_in_a_row_bring_an_offer_and_three_wins_take_it_back(boot):
    rig = boot().start()
    for _ in range(2):
        lose(rig)
        rig.pop()
        assert rig.screen == "line-up"
    lose(rig)
    rig.restart()
    rig.take(True)
    assert (rig.screen, rig.scene.seat) == ("head-start-offer", "red")
    rig.take(True)
    assert rig.match.head_starts == {"red": 0.5}
    for _ in range(3):
        rig.arrange("place red 0 -1 -1 -1")
        lose(rig, "red")
        rig.pop()
    assert "Less of a head start for red?" in rig.voice.saying
    rig.take(True)
    assert rig.match.head_starts == {}


def test_a_robot_that_keeps_losing_is_offered_nothing(boot):
    rig = boot(drivers={"green": "easy"}).start()
    for _ in range(3):
        lose(rig, "red")
        rig.pop()
        assert rig.screen == "line-up"


class TestEveryRace:
    def test_begins_with_them_and_says_so(self, boot):
        rig = racing(boot)
        rig.pop(2)
        assert (rig.screen, spaces(rig)) == ("race-won", {"green": 0, "red": 5})
        assert "Red has a head start. The car begins 5 cards from the line." in rig.voice.saying
        rig.pop()
        assert rig.screen == "track"

    def test_one_undo_takes_back_the_win_with_them(self, boot):
        rig = racing(boot).arrange("place red 0")
        before = rig.actions
        rig.pop(2)
        rig.undo()
        assert rig.actions == before
        put_back = []
        while rig.screen == "put-back" and rig.actions == before:
            put_back += [picture.move for picture in rig.pictures if isinstance(picture, PawnMove)]
            rig.pop()
        assert sorted(put_back) == [("green", 0, 40), ("red", 5, 0)]
        assert spaces(rig) == {"green": 0, "red": 5}

    def test_an_undo_in_the_next_race_goes_back_to_the_head_start(self, boot):
        rig = racing(boot)
        rig.pop(2)
        rig.rolls.append(3)
        rig.remote(Pop())
        rig.undo()
        assert [picture.move for picture in rig.pictures if isinstance(picture, PawnMove)] == [("red", 8, 5)]

    def test_they_are_told_again_after_a_restart(self, boot):
        rig = racing(boot)
        rig.pop(2)
        rig.restart()
        rig.take("play")
        assert "Green wins the race" in rig.voice.saying
        assert "The car begins 5 cards from the line." in rig.voice.saying

    def test_a_miscounted_win_can_be_put_right_and_that_taken_back(self, boot):
        rig = racing(boot)
        rig.pop(2)
        won = rig.actions
        rig.remote(AcceptTruth([truth.move.end for truth in likely_truths(rig.match)].index(41)))
        assert (spaces(rig), rig.match.pieces.tokens) == ({"green": 41, "red": 5}, ())
        rig.undo()
        assert rig.actions == won

    def test_a_player_who_has_left_gets_none(self, boot):
        rig = boot("race-champions", "green red blue", track=MATERS, head_start={"red": 5}).start()
        rig.arrange("drop red", "place green 40").remote(Pop())
        rig.play_until(lambda: rig.match.pieces.tokens)
        assert rig.actions[-1].startswith("pop")


class TestTheSettings:
    def test_hold_until_their_line_changes(self, boot):
        rig = boot(head_start={"red": 1, "green": 2})
        open_more(rig, "head-starts", 0.5, 0, "go")
        rig.restart()
        assert rig.saved.answers.head_starts == {"red": 0.5}
        rig.restart(settings(head_start={"red": 1, "green": 3}))
        assert rig.saved.answers.head_starts == {"red": 0.5, "green": 3}
        rig.restart(settings())
        assert (rig.saved.answers.head_starts, rig.match.head_starts) == ({}, {"red": 0.5})

    def test_cards_for_race_champions_never_become_cars(self, boot):
        rig = boot("race-champions", head_start={"red": 10})
        answer(rig, "cars-trouble")
        assert rig.start().actions == []

    def test_one_that_is_too_large_for_a_shorter_game_is_cut_down(self, boot):
        rig = boot(head_start={"red": 3})
        open_more(rig, "How long?", "2", "go")
        assert rig.match.head_starts == {"red": 1}
