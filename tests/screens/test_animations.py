"""The animations, as the real driver sends them to the modelled panel."""

from itertools import pairwise
from math import inf
from unittest.mock import patch

import pytest

from engine.deck import OUR_DECK
from firmware.controller.controller import Controller
from firmware.devices import bitmaps
from firmware.match.commands import Start, Undo
from firmware.message import message
from firmware.outputs.panel import STEP_SECONDS
from firmware.scene.script import WINNER_SECONDS
from firmware.scene.sounds import timeline
from firmware.scene.views import Notice, PawnMove, Prize, WhoseTurn, Winner
from firmware.screens import driving, marks, pawn_move, race_strip
from firmware.settings.model import PanelSettings
from tests.rig import FOUR
from tests.screens.watching import Instruction, as_shot, car_in, lit, still_of
from tests.tools.pictures import films
from tests.tools.pictures.films import TAKES, moving_part, shoot
from tests.tools.playtest.sight import Sight

BYTES_A_PICTURE = 400_000 // 9 // 25  # at 400 kHz, with nine bits to a byte


@pytest.fixture
def stage(tmp_path):
    rigs = []

    def make(name, **more):
        rigs.append(films.stage(tmp_path / str(len(rigs)), name, **more))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.close()


@pytest.fixture
def heard():
    """Each sound that a box is told to play, with the time at which it begins."""
    sounds, tick = [], Controller.tick

    def noted(controller, now):
        frame = tick(controller, now)
        sounds.extend((now + at, sound) for cue in frame.cues for at, sound in timeline(cue.sounds))
        return frame

    with patch.object(Controller, "tick", noted):
        yield sounds


def shot_at(rig, time):
    rig.display.serve(now=time)
    return bitmaps.with_corner(rig.model.bitmap(), bytes(8))


def moves(rig):
    """Whether the worker, left alone for a second, shows anything but the still picture."""
    return {shot_at(rig, rig.now + step / 10) for step in range(10)} != {as_shot(still_of(rig.frame))}


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("name", TAKES)
def test_an_animation_fits_the_bus_keeps_its_instruction_and_comes_to_rest(stage, name, driver):
    rig, sizes, shots, sent = stage(name, panel=PanelSettings(driver)), [], [], []
    rig.model.wire = sizes.append
    for shot in shoot(rig):
        shots.append(shot)
        sent.append(sum(sizes))
        sizes.clear()
    still, instruction, moving = as_shot(still_of(rig.frame)), Instruction(rig.frame), moving_part(shots)
    assert (shots[0], shots[-1]) == (still, still)
    assert len(set(moving)) > 12
    assert max(sent) <= BYTES_A_PICTURE * 3 // 4  # the rest of the time is for drawing
    assert len(moving) * STEP_SECONDS <= WINNER_SECONDS
    assert not any(sent[len(moving) :])
    assert {part for shot in set(moving) for part in instruction.missing_from(shot)} == set()


def test_the_judge_of_an_instruction_misses_whatever_is_covered(stage):
    rig = stage("bump")
    blank = Instruction(rig.frame).missing_from(bitmaps.BLANK)
    assert sorted(blank) == ["face-4", "landing", "seat-red", "seat-yellow", "start-yellow"]


@pytest.mark.parametrize("name", ["drive", "winner"])
def test_the_worker_is_asked_for_25_pictures_a_second_and_then_for_none(stage, name):
    rig = stage(name)
    times = [rig.now]
    while times[-1] < inf:
        times.append(rig.display._wanted.animation(times[-1])[1])
    assert all(0 < later - earlier <= 1 / 25 for earlier, later in pairwise(times[:-1]))
    assert 1 < times[-2] - times[0] <= WINNER_SECONDS


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
@pytest.mark.parametrize("name", ["drive", "drive-over-a-start", "drive-six", "drive-numbered", "into-the-lane", "hop"])
def test_the_car_reaches_each_space_with_its_tick(stage, heard, name, pace):
    rig = stage(name, pace=pace)
    strip = pawn_move.strip_of(rig.frame.game.board, rig.picture)
    first, *later = ticks = [at for at, sound in heard if sound == "tick"]
    spaces = list(strip.middles[strip.start + 1 :][: len(ticks)])
    assert len(ticks) == int(rig.picture.face)
    assert [car_in(shot_at(rig, at)) for at in (first + driving.DASH_SECONDS, *later)] == spaces
    assert all(car_in(shot_at(rig, at - 0.1)) != space for at, space in zip(later, spaces[1:], strict=True))


def test_a_hop_over_a_car_of_the_same_colour_comes_with_its_sound(stage, heard):
    rig = stage("hop")
    strip, [hop] = pawn_move.strip_of(rig.frame.game.board, rig.picture), [at for at, sound in heard if sound == "hop"]
    assert [car_in(shot_at(rig, at)) for at in (hop, hop + 0.4)] == [
        strip.middles[strip.start + 2],
        strip.middles[strip.end],
    ]


@pytest.mark.parametrize(
    ("name", "kind", "end"), [("stickers", "strip", 108), ("race", "race", race_strip.LANDING_MIDDLE[0])]
)
def test_without_a_strip_the_car_takes_an_equal_step_with_each_tick_and_ends_under_the_landing(
    stage, heard, name, kind, end
):
    rig = stage(name)
    first, *later = (at for at, sound in heard if sound == "tick")
    places = [car_in(shot_at(rig, at), kind) for at in (first + driving.DASH_SECONDS, *later)]
    steps = [after - before for before, after in pairwise(places)]
    assert (len(places), places[-1]) == (5, end)
    assert 10 < min(steps) >= max(steps) - 1


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
@pytest.mark.parametrize("name", ["bump", "bump-on-a-start", "stickers-bump", "flag-wave-bump"])
def test_the_victim_is_hit_when_the_bump_sounds(stage, heard, name, pace):
    rig = stage(name, pace=pace)
    [bump], picture, still = [at for at, sound in heard if sound == "bump"], rig.picture, still_of(rig.frame)
    _, left, top, size = max(
        (each for each in still.figures if each.symbol.startswith("seat-")), key=lambda shape: shape.top
    )
    box = left + size // 2, top, left + size + 3, top + size - 4

    def is_disturbed(at):
        return bitmaps.unpack(shot_at(rig, at)).crop(box) != still.image.crop(box)

    assert [is_disturbed(bump + seconds) for seconds in (-0.2, -0.04, 0.04)] == [False, False, True]
    rig.wait(bump + 0.1 - rig.now)
    assert rig.picture == picture


def test_a_bumped_cars_number_can_be_read_while_it_spins_into_its_garage(stage):
    rig = stage("spin-home-numbered")
    _, car, garage = still_of(rig.frame).figures
    door = garage.left + 15, garage.top + 24, garage.left + 26, garage.top + 38
    shots, box = moving_part(list(shoot(rig))), (car.left, car.top, *car.middle)
    assert {Sight(shot).digit(box, ink=True) or Sight(shot).digit(box, ink=False) for shot in shots} == {1}
    images = [bitmaps.unpack(shot) for shot in shots]
    assert (lit(images[0].crop(door)), any(lit(image.crop(door)) for image in images)) == (0, True)


@pytest.mark.parametrize("name", ["flag-wave", "flag-one-out", "flag-none-out", "dice-only-flag"])
def test_the_flag_waves_wherever_it_is_shown(stage, name):
    rig = stage(name)
    [(_, left, top, size)] = [each for each in still_of(rig.frame).figures if each.symbol == "face-flag"]
    flags = {bitmaps.unpack(shot).crop((left, top, left + size, top + size)).tobytes() for shot in shoot(rig, 1)}
    assert len(flags) > 10


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
@pytest.mark.parametrize("name", ["winning-move", "race-winning-move"])
def test_the_win_is_celebrated_in_full_without_a_press_and_only_once(stage, name, pace):
    rig = stage(name, pace=pace)
    presses = rig.presses
    rig.next_picture()
    assert (type(rig.picture), moves(rig)) == (Winner, True)
    rig.wait(WINNER_SECONDS - 0.01)
    assert (type(rig.picture), rig.presses) == (Winner, presses)
    rig.next_picture()
    while not isinstance(rig.picture, PawnMove):
        rig.next_picture()
    assert not moves(rig)
    rig.next_picture()
    assert (type(rig.picture), moves(rig)) == (Winner, False)


def test_the_game_sleeps_while_the_worker_plays(stage):
    rig = stage("dice-only-flag")
    rig.prefer("sound", "off")
    rig.wait(1.05)  # the flag's sound ends
    assert moves(rig)
    assert rig.box.tick() > rig.now + 0.5


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("name", ["drive-six", "spin-home", "winner"])
def test_the_touch_of_a_press_is_marked_first_and_ends_the_animation(stage, name, buttons):
    rig, seen = stage(name, buttons=buttons), []
    rig.wait(0.65)
    assert moves(rig)
    rig.display.serve()
    before, still = rig.model.bitmap(), as_shot(still_of(rig.frame))
    rig.model.changed = lambda: seen.append(rig.model.bitmap())
    rig.edge("pop", True)
    assert next(shot for shot in seen if shot != before) in [bitmaps.with_corner(before, dot) for dot in marks.COUNTED]
    assert (shot_at(rig, rig.now + 0.1), moves(rig)) == (still, False)


def test_a_press_cuts_in_on_a_picture_that_is_being_sent(stage):
    rig, sizes = stage("winner"), []
    rig.wait(1)

    def press_meanwhile(size):
        sizes.append(size)
        if len(sizes) == 2:
            rig.pin("pop").drive_low()
            rig.box.tick()

    rig.model.wire = press_meanwhile
    rig.display.serve(now=rig.now + 0.3)
    assert len(sizes) == 2
    rig.display.serve(now=rig.now + 0.3)
    assert sizes[3] == 2 + len(marks.COUNTED[0])


def test_a_press_that_comes_too_soon_is_marked_and_the_car_drives_on_with_the_ticks(stage):
    rig = stage("drive-six")
    rig.wait(0.1)
    rig.press()
    assert rig.model.bitmap()[bitmaps.CORNER] in marks.IGNORED
    assert moves(rig)


def stays_still(rig, seconds=8):
    for _ in range(2 * seconds):
        if moves(rig):
            return False
        rig.wait(0.5)
    return True


@pytest.mark.parametrize("name", ["bump", "flag-wave", "flag-none-out", "winning-move", "race-won", "dice-only-flag"])
class TestInMidAnimation:
    @pytest.fixture
    def rig(self, stage, name):
        rig = stage(name)
        rig.wait(0.5)
        assert moves(rig)
        return rig

    def test_undo_puts_back_without_movement(self, rig):
        stamp = rig.stamp
        rig.press("undo")
        assert (rig.stamp != stamp, stays_still(rig, 4)) == (True, True)

    def test_a_restart_recalls_the_move_without_movement(self, rig):
        rig.restart()
        assert stays_still(rig, 1)
        if rig.screen == "resume":
            rig.pop()
        assert stays_still(rig, 4)

    def test_the_menu_ends_it_and_it_does_not_come_back(self, rig):
        screen = rig.screen
        rig.menu()
        assert stays_still(rig, 1)
        rig.undo()
        assert (rig.screen, stays_still(rig, 4)) == (screen, True)

    def test_next_shows_the_move_again_without_movement(self, rig):
        rig.press("next")
        assert stays_still(rig, 4)

    def test_a_command_from_the_page_ends_it_before_the_save_has_finished(self, rig):
        rig.saving = False
        rig.remote(Undo())
        assert (rig.busy, moves(rig)) == (True, False)


@pytest.mark.parametrize("by_the_board", [False, True])
def test_a_report_that_undo_returns_to_is_not_acted_out_again(stage, by_the_board):
    rig = stage("winning-move")
    rig.press("next")
    if by_the_board:
        rig.take("Show board")
    rig.undo()
    assert (rig.screen, stays_still(rig, 6)) == ("finish", True)


def test_a_prize_that_undo_returns_to_stands_still(stage):
    rig = stage("prize")
    assert moves(rig)
    rig.take("New game")
    rig.undo()
    rig.next_picture()
    assert (type(rig.picture), moves(rig)) == (Prize, False)


def test_a_refresh_is_spread_over_the_pictures_of_an_animation(stage):
    rig, sizes, sent = stage("winner"), [], []
    panel, rig.model.wire = rig.display._panel, sizes.append
    panel.begin_refresh()
    rig.display._probes_since_refresh = 1
    for _ in shoot(rig, 1):
        sent.append(sum(sizes))
        sizes.clear()
    assert (panel.is_refreshing, max(sent) < len(bitmaps.BLANK)) == (False, True)


def test_a_consequence_whose_sounds_were_cut_off_by_a_notice_stands_still(stage):
    rig = stage("bump")
    rig.box.show_notice(Notice(message("save.title"), message("save.title")), rig.now)
    rig.settle()
    rig.pop()
    rig.next_picture()
    assert (rig.picture.acts_out, moves(rig)) == ("bump", False)


def test_a_move_that_is_only_offered_stands_still_and_a_picked_bump_is_acted_out(boot):
    rig = boot(pace="relaxed", players="red yellow").start().arrange("place red -1 -1 1 5 yellow -1 -1 -1 2")
    rig.pop("4")
    assert (rig.picture.asking, stays_still(rig, 1)) == (True, True)
    rig.pop()
    assert (rig.picture.acts_out, moves(rig)) == ("bump", True)


def test_a_fix_is_shown_without_movement(stage):
    rig = stage("drive")
    rig.arrange("fix red 5 7")
    assert (rig.picture.move.end, stays_still(rig, 3)) == (7, True)


def test_a_robots_car_drives_once_and_then_its_pictures_come_round_still(boot):
    rig = boot(pace="brisk", drivers={"green": "easy"}).start()
    rig.pop("2")
    rig.rolls.append("3")
    while not (isinstance(rig.picture, PawnMove) and rig.picture.colour == "green"):
        rig.wait(0.1)
    assert moves(rig)
    rig.next_picture()
    assert stays_still(rig, 4)


@pytest.mark.parametrize("name", ["bump", "dice-only-flag", "lane", "winner"])
def test_nothing_moves_at_the_instant_pace(stage, name):
    assert not moves(stage(name, pace="instant"))


def test_nothing_moves_on_a_dimmed_panel_nor_when_it_is_woken(boot):
    rig = boot("die", pace="relaxed")
    rig.restart(rig.settings._replace(table=rig.settings.table._replace(dim_seconds=1)))
    rig.remote(Start(rig.start().saved.answers._replace(players=())))
    rig.pop("6")
    assert moves(rig)
    rig.wait(1.1)
    assert rig.frame.is_asleep
    assert not moves(rig)
    rig.press()
    assert (rig.frame.is_asleep, moves(rig)) == (False, False)


def test_a_warning_stays_over_an_animation(stage):
    rig = stage("drive")
    rig.box.controller._presses.note_stuck("undo")
    rig.settle()
    x, y = still_of(rig.frame).badge
    badges = {bitmaps.unpack(shot).crop((x, y + 8, x + 11, y + 11)).tobytes() for shot in shoot(rig, 1)}
    assert (len(badges), any(badges.pop()), len(set(shoot(rig, 1))) > 12) == (1, True, True)


def test_a_recoloured_seat_is_celebrated_with_its_shape_and_its_new_name(stage):
    plain, recoloured = stage("winner"), stage("winner", colours={"red": "purple"})
    old, new, banner = next(shoot(plain)), next(shoot(recoloured)), 2 * bitmaps.COLUMNS
    assert (old[:banner] != new[:banner], old[banner:] == new[banner:], moves(recoloured)) == (True, True, True)


@pytest.mark.sweep
@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
@pytest.mark.parametrize(
    ("game", "more"),
    [
        ("cars-trouble", {}),
        ("cars-trouble", {"picture_spaces": True, "numbered": True}),
        ("cars-trouble", {"rules": {"flag_entry": "ask"}}),
        ("trouble-warp", {"picture_spaces": True}),
        ("trouble-warp", {"numbered": True}),
        ("mens-erger-je-niet", {}),
        ("race-champions", {"track": OUR_DECK}),
    ],
)
def test_every_animation_of_a_whole_game_keeps_its_instruction(boot, game, more, pace):
    drivers = dict.fromkeys(("red", "green", "blue") if pace == "brisk" else ("yellow",), "little")
    rig, played = boot(game, FOUR, pace, drivers=drivers, **more).start(), 0
    while rig.screen != "podium":
        rig.pop()
        for _ in rig.pictures[:-1] or [None]:
            if rig.frame.script:
                instruction, played = Instruction(rig.frame), played + 1
                missing = {
                    part
                    for step in range(0, 100, 5)
                    for part in instruction.missing_from(shot_at(rig, rig.now + step * STEP_SECONDS))
                }
                assert missing == set(), rig.picture
            if len(rig.pictures) > 1 and not isinstance(rig.picture, WhoseTurn):
                rig.next_picture()
    assert played > 20
