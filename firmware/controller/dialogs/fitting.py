"""What the box cannot find out for itself, and so asks once: which chip its panel has, and whether it has a speaker."""

from collections.abc import Iterator

from firmware.controller.context import Context
from firmware.controller.lists import Entry, pick
from firmware.controller.question import Dialog, MakeDialog, OnUndo, Question, Speaking, ask
from firmware.match.commands import SetPreference
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import PanelCheck

# An SSD1309 takes its picture as an SSD1306 does.
_CHIPS = {"ssd1306": message("say.first-picture"), "sh1106": message("say.second-picture")}
_LOOK_SECONDS = 4.0


def unanswered(context: Context) -> Iterator[MakeDialog]:
    cannot_save = context.sd_card and context.sd_card.saves_are_damaged  # and the warning would cover an edge
    if context.settings.panel.driver is None and context.preferences.panel_chip is None and not cannot_save:
        yield choose_panel_chip
    if context.may_lack_speaker and context.preferences.hears_speaker is None:
        yield _ask_about_speaker


def choose_panel_chip(context: Context) -> Dialog[SetPreference]:
    """Each is tried in turn. The wrong one only shifts the picture, so the menu can still put it right."""
    choices = tuple(
        Choice(SetPreference("panel_chip", chip), PanelCheck(None), (said,)) for chip, said in _CHIPS.items()
    )
    scene = Scene("panel-chip", choices, (message("check.panel.whole"),))
    return ask(Question(scene, scan_seconds=_LOOK_SECONDS, waits_under_menu=True))


def hear_a_voice(name: str, answers: list[Entry]) -> Question:
    question = pick(name, message("check.speaker.heard"), answers)
    spoken = question.scene._replace(speech=(message("say.sound-check"), *question.scene.speech))
    return question._replace(scene=spoken, speaking=Speaking.AS_A_CHECK)


def _ask_about_speaker(context: Context) -> Dialog[SetPreference]:
    """No comes first because it is harmless: the speaker plays all the same, and the buzzer keeps its tunes."""
    answers = [Entry(False, "no", message("answer.no")), Entry(True, "sound", message("check.yes"))]
    answer = yield hear_a_voice("speaker-fitted", answers)._replace(on_undo=OnUndo.ANSWER, waits_under_menu=True)
    return SetPreference("hears_speaker", answer is True)
