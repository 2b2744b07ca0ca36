import pytest

from engine.editions import editions
from engine.errors import BadSetup
from engine.lap import SIDE
from engine.trouble import Trouble
from firmware.message import message
from firmware.places import place_phrase
from firmware.speech.phrases import clip_name, closed_set, for_a_voice, phrases, without_name
from firmware.symbols import SPACE_PICTURES
from firmware.wording import catalogue, in_language, languages, text, with_colours
from tests.tools.speech.reports import games_of, of_the_journeys


def test_every_say_message_has_clips_but_those_with_a_name_or_the_number_of_a_game():
    keys = {key if isinstance(key, str) else key[0] for key in catalogue()._catalog}
    wanted = {key for key in keys if key.startswith("say.") and not key.startswith("say.named.")} - {"say.game"}
    assert {phrase.key for phrase in closed_set() if phrase.key.startswith("say.")} == wanted


def test_the_spaces_of_the_largest_board_have_clips():
    side = max(map(int, SIDE.offers))
    with pytest.raises(BadSetup):
        Trouble(("red", "green"), {"side": str(side + 1)})
    assert f"rule.side.count-{side}" in phrases()
    plain = Trouble(("red", "green"), {"side": str(side)}).board
    named = {
        clip_name(place_phrase("say", way, board, "green", place))
        for board in (plain, plain.with_pictures(SPACE_PICTURES))
        for way in ("on", "from", "to")
        for place in board.places
    }
    assert {f"to.past-{side // 2}-red", "on.picture-fish-red", "from.lane-4"} <= named <= set(phrases())


@pytest.mark.parametrize("code", languages())
def test_each_language_has_the_same_clips_with_words_and_a_name_of_their_own(code):
    names = [clip_name(phrase) for phrase in closed_set()]
    with in_language(code):
        assert list(phrases()) == names
        assert [phrase for phrase in closed_set() if text(phrase) in ("", phrase.key)] == []


def test_a_word_that_a_voice_misreads_is_respelled_for_it_alone_and_only_as_a_whole_word():
    assert (text(message("check.lamps.pop")), phrases()["check.lamps.pop"]) == ("Is POP lit?", "Is pop lit?")
    assert for_a_voice(message("say.named.name", name="POPPY")) == "POPPY,"
    with in_language("de"):
        assert phrases()["game.cars-trouble"] == "Kars Trabbel"


@pytest.mark.sweep
@pytest.mark.parametrize("edition", editions())
def test_all_but_the_notices_of_a_game_has_clips_with_and_without_pictures_and_other_colours(edition):
    spoken = {without_name(phrase) for game in games_of(edition) for speech in game.sentences for phrase in speech}
    assert len(spoken) > 10
    names = phrases()
    assert {phrase.key for phrase in spoken if clip_name(phrase) not in names} <= {"track.hint.twins"}


def test_the_clips_stay_few_enough_to_render_on_a_pi():
    assert len(phrases()) < 2400


def test_a_clip_has_one_name_whatever_the_order_of_its_arguments():
    one, other = message("say.on.past", count=2, colour="red"), message("say.on.past", colour="red", count=2)
    assert clip_name(one) == clip_name(other) == "on.past-2-red"


def test_a_colour_and_a_count_take_the_form_that_the_sentence_needs():
    past, lane = message("say.land.past", count=2, colour="yellow"), message("say.from.lane", count=3)
    with in_language("de"):
        assert (text(past), text(lane)) == ("2 nach dem gelben Start.", "vom dritten Zielfeld,")
    with in_language("es"), with_colours((("yellow", "black"),)):
        assert text(past) == "2 tras la salida negra."


@pytest.mark.sweep
def test_only_notices_and_the_number_of_a_game_are_left_to_espeak():
    names = phrases()
    left = {phrase for speech in of_the_journeys() for phrase in speech if clip_name(phrase) not in names}
    assert [phrase for phrase in left if not text(phrase).endswith(".")] == []
    assert {phrase.key for phrase in left if phrase.key.startswith("say.")} <= {"say.game"}
