"""Reading the wires and the pixels, without a guest."""

import random
from math import inf

import pytest

from tests.tools.vm import finger, pixels, signals, wires
from tests.tools.vm.player import first_pixel_time
from tests.tools.vm.wires import COMMANDS, DATA, Level, Picture, Write

SET_UP = bytes.fromhex("8d14 a1 c8 a6 a4 81cf d300 40 a83f 2000 21007f 220007 af")
LANDED = pixels.golden("landed")


def record(kind, data):
    return wires.HEAD.pack(kind, len(data), 10**9) + data


def test_a_record_counts_once_it_is_whole(tmp_path):
    recording = record(b"I", bytes([COMMANDS]) + SET_UP) + record(b"I", bytes([DATA]) + LANDED)
    (tmp_path / "wires").write_bytes(recording[:-1])
    seen = wires.Wires(tmp_path / "wires")
    seen.catch_up()
    assert seen.pictures[-1].bitmap != LANDED
    (tmp_path / "wires").write_bytes(recording)
    seen.catch_up()
    assert seen.pictures[-1] == (1, len(recording), LANDED)


@pytest.mark.parametrize("reset_is_high", [True, False])
def test_an_spi_panel_goes_by_its_data_and_reset_lines(tmp_path, reset_is_high):
    reset, data = record(b"O", bytes([25, reset_is_high])), record(b"O", bytes([24, 1]))
    (tmp_path / "wires").write_bytes(reset + record(b"S", SET_UP[2:]) + data + record(b"S", LANDED))
    seen = wires.Wires(tmp_path / "wires")
    seen.catch_up()
    assert (seen.pictures[-1].bitmap == LANDED) == reset_is_high


def test_the_gallerys_dice_are_read_and_its_other_screens_are_not():
    assert [pixels.die(pixels.golden(name)).face for name in ("landed", "die-alone")] == ["4", "2"]
    assert not any(pixels.die(pixels.golden(name)) for name in ("hello", "just-pop", "just-pop-turn", "tumble"))
    assert not pixels.warns(LANDED)


@pytest.mark.parametrize("face", "123456")
@pytest.mark.parametrize("players", ["red green", "green red"])
def test_each_picture_of_the_guests_game_is_read_as_the_box_draws_it(boot, players, face):
    def read():
        bitmap = pixels.without_mark(rig.model.bitmap())
        die = pixels.die(bitmap)
        return die and die.face, pixels.last_move(bitmap), pixels.is_undo(bitmap)

    rig = boot("die", players).start()
    assert read() == (None, None, False)
    rig.pop(face)
    assert read() == (face, None, False)
    rig.restart()
    assert read() == (None, face, False)
    rig.next_picture()
    assert read() == (None, None, False)
    rig.undo()
    assert read() == (None, None, True)


def test_a_picture_is_shown_from_its_first_pixel():
    bitmaps = [b"aaa", b"bba", b"bca", b"cca", b"ccc"]
    pictures = [Picture(0, moment, bitmap.ljust(1024, b"\0")) for moment, bitmap in enumerate(bitmaps)]
    assert (first_pixel_time(pictures, pressed=0), first_pixel_time(pictures, pressed=2)) == (2, 3)


def test_a_bouncing_press_keeps_its_length_and_has_one_first_edge():
    steps = finger.bouncing("pop", 0.03, 0.06, random.Random(1)) * 2
    levels = [Level(finger.duration(steps[:place]), 17, step.high) for place, step in enumerate(steps)]
    assert len(steps) >= 12
    assert signals.presses(levels) == pytest.approx([0, 0.09])


def test_a_silent_beep_and_a_pin_left_high_are_found():
    buzzer = [Level(at, 12, high) for at, high in ((0.1, True), (0.101, False), (2.1, True))]
    assert signals.cycles_after([0, 1, 2], buzzer) == [1, 0, 1]
    assert signals.left_high([0, 1, 2], buzzer) == 1


@pytest.mark.parametrize("noise", signals.NOISES.values())
def test_a_scrambled_panel_is_repaired_only_by_being_sent_everything(noise):
    def whole(seconds):
        return [Write(seconds, COMMANDS, SET_UP), Write(seconds, DATA, LANDED)]

    idle = [Write(2, COMMANDS, b"\xe3")]
    assert signals.seconds_to_repair(whole(0) + idle, 1, noise, random.Random(5)) == inf
    assert signals.seconds_to_repair(whole(0) + idle + whole(4), 1, noise, random.Random(5)) == 3
