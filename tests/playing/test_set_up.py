"""Before and after a game: the questions, what is remembered, the podium and the rematch."""

import pytest

from engine.catalogue import GAMES
from engine.deck import OUR_DECK
from engine.record import read_record, write_record
from firmware.match.commands import Start
from firmware.screens import presenter
from firmware.screens.canvas import Canvas
from firmware.settings.model import GameSettings
from firmware.wording import text
from tests.playing.setting_up import answer, board_differs, each_rule_question, go_to, open_more, seat_each
from tests.rig import settings

ORDER = "red,blue,green,yellow"


def win_for_red(rig):
    rig.arrange("fix red 0 27")
    rig.pop("1")
    rig.pop()


def seconds_in(length):
    number, unit = text(length).split()
    return float(number) * (1 if unit == "seconds" else 60)


def set_up_by_buttons(rig):
    answer(rig, "trouble", "Not like mine", "7", "off", ORDER)
    seat_each(rig, "nobody", "person", "person", "hard")
    open_more(rig, "starter", "green", "cars", "2", "pawns", "numbered", "spaces", "pictures", "go")
    rig.take(False)  # no head start against the robot


@pytest.mark.parametrize("buttons", [1, 3])
def test_every_answer_reaches_the_game(boot, buttons):
    rig = boot(players="", buttons=buttons)
    set_up_by_buttons(rig)
    game = rig.match.game
    assert (game.name, game.rules["seats"], game.rules["cars"]) == ("trouble", ORDER, "2")
    assert (set(game.players), rig.state["turn"]) == ({"blue", "green", "yellow"}, "green")
    assert (rig.match.drivers, rig.match.numbered) == ({"yellow": "hard"}, True)


def test_the_answers_are_offered_again_after_a_restart(boot):
    rig = boot(players="")
    set_up_by_buttons(rig)
    first = rig.match
    rig.restart()
    rig.take("New game")
    rig.take(True)
    rig.play_until(lambda: rig.match.number == 2)
    assert (rig.match.game.rules, rig.match.game.players) == (first.game.rules, first.game.players)
    assert rig.match.drivers == first.drivers


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_can_be_changed_on_the_box(boot, game):
    rig = boot(game).start()
    rig.menu("New game", True)
    changed = {}
    for name in each_rule_question(rig):
        rig.step()
        changed[name] = rig.choice.value
    rig.play_until(lambda: rig.match.number == 2)
    rules = rig.match.game.rules
    clashing = {"one_enters", "own_bump"}  # with the red 1, and with the Warp
    assert set(changed) == set(rules) - clashing
    assert {name: rules[name] for name in changed} == changed
    assert all(changed[rule.name] != rule.default for rule in GAMES[game].RULES if rule.name in changed)


def test_two_players_are_offered_opposite_seats_in_any_colour_order(boot):
    rig = boot()
    board_differs(rig, "seats")
    rig.take("red,green,yellow,blue")
    assert rig.start().match.game.players == ("red", "yellow")


def test_one_player_is_too_few(boot):
    rig = boot()
    seat_each(rig, "person", "nobody", "nobody", "nobody")
    assert rig.screen == "too-few"
    assert rig.start().match.game.players == ("red", "green")


def test_undo_takes_back_an_answer(boot):
    rig = boot()
    rig.take("trouble")
    rig.press("undo")
    assert rig.screen == "game"
    assert rig.start().match.game.name == "cars-trouble"


def test_a_rematch_is_one_press(boot):
    rig = boot(rules={"cars": "1"}).start()
    win_for_red(rig)
    assert rig.screen == "podium"
    rig.pop()
    assert (rig.match.number, rig.actions, rig.match.game.rules["cars"]) == (2, [], "1")


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
def test_mashing_cannot_skip_the_podium(boot, pace):
    rig = boot(pace=pace, rules={"cars": "1"}).start()
    win_for_red(rig)
    for _ in range(100):
        rig.press()
        rig.wait(0.2)
    assert (rig.screen, rig.match.number) == ("podium", 1)


def test_after_the_first_winner_the_table_may_race_on(boot):
    rig = boot(players="red yellow green", rules={"cars": "1"}).start()
    win_for_red(rig)
    rig.take("Race on")
    rig.play_until(lambda: rig.screen == "podium")
    assert (rig.state["finished"][0], len(rig.state["finished"])) == ("red", 3)


def test_or_stop_and_that_is_saved(boot):
    rig = boot(players="red yellow green", rules={"cars": "1"}).start()
    win_for_red(rig)
    rig.take("Stop")
    rig.restart()
    assert (rig.screen, rig.state["finished"]) == ("podium", ["red"])


def test_changed_settings_are_offered_next_and_leave_the_game_in_play_alone(boot):
    rig = boot(rules={"cars": "1"}).start()
    rig.restart(settings(rules={"cars": "1"})._replace(game=GameSettings("trouble", ("blue", "red"))))
    rig.pop()
    assert rig.match.game.name == "cars-trouble"
    win_for_red(rig)
    rig.play_until(lambda: rig.match.number == 2)
    assert (rig.match.game.name, rig.match.game.players) == ("trouble", ("blue", "red"))


def test_unchanged_settings_do_not_overrule_the_answers(boot):
    rig = boot(rules={"cars": "1"})
    open_more(rig, "cars", "3")
    rig.start().restart()
    assert rig.saved.answers.every_rule()["cars"] == "3"


def test_undo_takes_back_a_stop_and_not_the_win(boot):
    rig = boot(players="red yellow green", rules={"cars": "1"}).start()
    win_for_red(rig)
    rig.take("Stop")
    rig.press("undo")
    rig.pop()
    assert (rig.screen, rig.state["finished"], rig.match.over) == ("first-winner", ["red"], False)


@pytest.mark.parametrize("game", [*GAMES, "trouble-warp"])
def test_no_two_answers_to_a_question_look_alike_without_their_words(boot, scenes, game):
    class Wordless(Canvas):
        def text(self, *arguments, **named):
            pass

    rig = boot(game, buttons=1, track=(*OUR_DECK[:40], "?"))
    list(each_rule_question(rig))
    for name in {"starter", "pawns", "spaces"} & {choice.value for choice in rig.scene.choices}:
        rig.take(name)
        rig.pop()
    for way in ("each-seat", "little", "robots", 2, 3):
        rig.restart()
        go_to(rig, "players")
        rig.take(way)
        rig.play_until(lambda: rig.screen in ("ready", "track"))
    rig.restart()
    board_differs(rig, "seats")
    rig.take("Other colours")
    questions = [scene for scene in scenes if len(scene.choices) > 1 and not scene.game_state]
    assert len(questions) >= 11
    for scene in questions:
        pictures = set()
        for choice in scene.choices:
            canvas = Wordless()
            presenter.draw(canvas, scene._replace(choices=(choice,)))
            pictures.add(canvas.image.crop((0, 16, 128, 64)).tobytes())
        assert len(pictures) == len(scene.choices), scene.name


@pytest.mark.parametrize("game", ["cars-trouble", "trouble"])
def test_how_long_starts_at_four_cars_and_fewer_cars_take_fewer_minutes(boot, game):
    def minutes(players):
        go_to(rig, "players")
        rig.take(players)
        open_more(rig, "How long?")
        assert [(choice.value, len(choice.view.row)) for choice in rig.scene.choices] == [(n, int(n)) for n in "4321"]
        return [seconds_in(choice.view.label) for choice in rig.scene.choices]

    rig = boot(game, players="")
    seats = rig.saved.answers.to_game().seats
    two = minutes((seats[::2], ()))
    rig.restart()
    four = minutes((seats, ()))
    assert two == sorted(set(two), reverse=True)
    assert all(more > fewer for more, fewer in zip(four, two, strict=True))


def test_a_stop_is_in_the_record_and_replays_as_the_end(boot):
    rig = boot(players="red yellow green", rules={"cars": "1"}).start()
    win_for_red(rig)
    rig.take("Stop")
    end = read_record(write_record(rig.match.record())).end()
    assert (rig.actions[-1], end.turn, end.finished) == ("stop", None, ("red",))


@pytest.mark.parametrize("how", ["on the box", "in the settings"])
def test_a_robot_does_not_inherit_a_persons_name(boot, how):
    rig = boot().start()
    named = rig.saved.answers._replace(names={"red": "Guest", "green": "Visitor"})
    rig.remote(Start(named))
    if how == "in the settings":
        rig.restart(rig.settings._replace(drivers={"green": "normal"}))
    rig.menu("New game", True)
    rig.play_until(lambda: rig.screen == "players")
    if how == "on the box":
        rig.take("With robots")
    rig.play_until(lambda: rig.screen == "line-up")
    assert (list(rig.match.drivers), rig.match.names) == (["green"], {"red": "Guest"})


def test_a_name_moves_with_its_player_to_the_seat_opposite(boot):
    rig = boot().start()
    rig.remote(Start(rig.saved.answers._replace(names={"green": "Visitor"})))
    rig.menu("New game", True, "trouble")
    rig.play_until(lambda: rig.screen == "line-up")
    assert rig.match.names == {"yellow": "Visitor"}


def test_one_known_card_is_one_card(boot):
    rig = boot("race-champions", track=("oil", *"?" * 40))
    rig.play_until(lambda: rig.screen == "track")
    assert text(rig.view.note) == "1 card known"
