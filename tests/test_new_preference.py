"""A new preference in the menu is one declaration and its words."""

import json

import pytest

from firmware.match.preferences import IN_MENU
from firmware.settings.model import SpeechSettings
from firmware.speech.phrases import clip_name, phrases
from firmware.wording import catalogue, in_language, languages
from tests.changed_copy import ChangedCopy
from tests.menu_paths import menu_items

DECLARATION = '    confetti: Annotated[bool, InMenu("cup", ON_OR_OFF)] = False'
WORDS = {"menu.confetti": "Confetti", "confetti.on": "Throw it", "confetti.off": "Keep it"}
CHOOSE_IT = """
import json
from pathlib import Path
from firmware.speech.phrases import phrases
from tests.rig import Rig

rig = Rig(Path("state")).start()
rig.restart()
before = rig.frame.preferences.confetti
rig.menu("Confetti")
rig.step()
said = rig.voice.said[-3:]
rig.pop()
rig.restart()
clips = {name: words for name, words in phrases().items() if "confetti" in name}
print(json.dumps([before, said, clips, rig.frame.preferences.confetti]))
"""


def test_it_is_offered_spoken_given_clips_and_remembered_in_a_save_from_before_it(tmp_path, boot):
    boot().start().close()
    project = ChangedCopy(tmp_path / "project")
    (project.folder / "state").symlink_to(tmp_path)
    project.add_lines("firmware/match/preferences.py", "hints: Annotated", DECLARATION)
    project.add_words("en", WORDS)
    before, said, clips, after = json.loads(project.run(CHOOSE_IT))
    assert (before, after) == (False, True)
    assert said == ["Confetti", "Confetti Keep it", "Throw it"]
    assert clips == WORDS


@pytest.mark.parametrize("code", languages())
def test_every_declared_preference_has_its_words_and_their_clips(code):
    with in_language(code):
        clips = phrases()
        for name, declared in IN_MENU.items():
            labels = [value.label_for(name) for value in declared.values]
            assert {f"menu.{name}", *map(clip_name, labels)} <= set(clips)
            assert {f"menu.{name}", *(label.key for label in labels)} <= set(catalogue().keys())


def test_no_preference_takes_the_name_of_another_item_of_the_menu(boot):
    rig = boot(buttons=1, speech=SpeechSettings(enabled=True)).start()
    rig.pop("1")
    values = menu_items(rig.box.controller)
    assert [values.count(name) for name in IN_MENU] == [not each.listed_with for each in IN_MENU.values()]
