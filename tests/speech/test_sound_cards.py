import pytest

from firmware.speech.sound_cards import choose_device
from tests.speech.bench import HDMI, JACK, MAX98357A, MINIAMP, USB, WEBCAM, plug_in

OLD_HDMI = ("b1", "bcm2835_hdmi", "bcm2835 HDMI 1", "bcm2835 HDMI 1 : bcm2835 HDMI 1 : playback 4")
LAPTOP = ("PCH", "HDA-Intel", "HDA Intel PCH", "ALC256 Analog : ALC256 Analog : playback 1 : capture 1")
LOOPBACK = ("Loopback", "Loopback", "Loopback", "Loopback PCM : Loopback PCM : playback 8 : capture 8")


@pytest.mark.parametrize(
    ("cards", "device"),
    [
        ([], "default"),
        ([OLD_HDMI, JACK, HDMI], "default"),
        ([LAPTOP, LOOPBACK], "default"),
        ([JACK, WEBCAM], "default"),
        ([JACK, HDMI, WEBCAM, USB], "plughw:CARD=UACDemoV10,DEV=0"),
        ([HDMI, LOOPBACK, MAX98357A], "plughw:CARD=MAX98357A,DEV=0"),
        ([JACK, MINIAMP, HDMI], "plughw:CARD=sndrpihifiberry,DEV=0"),
        ([MAX98357A, USB], "plughw:CARD=UACDemoV10,DEV=0"),
        ([*[HDMI] * 10, USB], "plughw:CARD=UACDemoV10,DEV=0"),
    ],
)
def test_the_default_is_the_likeliest_speaker(tmp_path, cards, device):
    plug_in(tmp_path, *cards)
    assert choose_device("default", tmp_path) == device


def test_before_the_kernel_lists_any_sound_it_is_left_to_alsa(tmp_path):
    assert choose_device("default", tmp_path) == "default"


def test_any_other_device_is_used_as_typed(tmp_path):
    plug_in(tmp_path, JACK, USB)
    assert choose_device("hw:0,0", tmp_path) == "hw:0,0"


def test_a_card_with_an_odd_name_that_plays_only_on_its_second_device(tmp_path):
    plug_in(tmp_path)
    (tmp_path / "proc/asound/cards").write_bytes(b" 2 [Box_1          ]: USB-Audio - Caf\xe9 - [Box]\n      Box\n")
    (tmp_path / "proc/asound/pcm").write_text("02-00: Mic : Mic : capture 1\n02-01: Out : Out : playback 1\n")
    assert choose_device("default", tmp_path) == "plughw:CARD=Box_1,DEV=1"
