"""Check the box: the menu's checks of the panel, buttons, lamps and sound. POP alone passes each."""

from collections.abc import Callable, Iterator

from firmware.controller.context import Context
from firmware.controller.dialogs import fitting, sd_card
from firmware.controller.lists import BACK, Entry, notice, pick
from firmware.controller.question import NEXT, UNDO, Dialog, OnUndo, Outcome, Question, Speaking, in_colours
from firmware.match.commands import SetPreference
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import PanelCheck
from firmware.settings.model import LAMPS
from firmware.symbols import Symbol

_Check = Callable[[Context], Dialog[Message | SetPreference | None]]  # for a fault: advice, or what mends it
_YES = Entry("yes", "yes", message("check.yes"))
_NO = Entry("no", "no", message("answer.no"))
_NOT_FITTED = Entry("not-fitted", "query", message("check.not-fitted"))
_PASSED = Entry(None, "yes", message("check.passed"))


def check_the_box(context: Context) -> Dialog[Outcome]:
    checks = dict(_checks(context))
    entries = [BACK, *(Entry(name, icon, message(f"check.{name}")) for name, (icon, _) in checks.items())]
    if context.sd_card:
        entries.append(Entry("sd-card", "cards", sd_card.TITLE))
    while name := (yield pick("check", message("menu.check"), entries)):
        if name == "sd-card":
            return (yield from sd_card.choose_job(context))
        found = yield from in_colours((), checks[name][1](context))  # a lamp is named as it is wired
        if isinstance(found, SetPreference):
            return found
        title = message(f"check.{name}")
        yield notice("check-fault", title, found) if found else pick("check-passed", title, [_PASSED])
        if name == "speaker" and context.may_lack_speaker:
            return SetPreference("hears_speaker", found is None)
    return None


def _checks(context: Context) -> Iterator[tuple[str, tuple[Symbol, _Check]]]:
    fitted = context.settings.pins.fitted.keys()
    yield "panel", ("sun", _panel)
    if fitted & {NEXT, UNDO}:
        yield "buttons", ("pop", _buttons)
    if fitted & LAMPS:
        yield "lamps", ("bulb", _lamps)
    if "buzzer" in fitted:
        yield "buzzer", ("sound", _buzzer)
    if context.has_speaker:
        yield "speaker", ("sound", _speaker)


def _panel(context: Context) -> Dialog[Message | SetPreference | None]:
    panel = context.settings.panel
    card = PanelCheck(panel.driver or context.preferences.panel_chip or "auto")
    yield Question(Scene("check-card", (Choice(None, card),), (message("say.test-card"),)))
    if (yield pick("check-edges", message("check.panel.edges"), [_YES, _NO])) == "no":
        if panel.driver is None:
            return (yield from fitting.choose_panel_chip(context))
        return message("check.panel.driver", driver="ssd1306" if panel.driver == "sh1106" else "sh1106")
    if (yield pick("check-upright", message("check.panel.upright"), [_YES, _NO])) == "no":
        return message("check.panel.rotation", rotation=180 - panel.rotation)
    return None


def _buttons(context: Context) -> Dialog[Message | None]:
    """POP must work, or nobody could have come here. It is pressed to say that another button does nothing."""
    fitted = context.settings.pins.fitted
    for button in filter(fitted.__contains__, (NEXT, UNDO)):
        icon: Symbol = "next" if button == NEXT else "undo"
        request = Entry(None, icon, message("check.buttons.press", button=button), message("check.buttons.or-pop"))
        pressed = yield pick("check-button", message("check.buttons"), [request])._replace(
            takes_next=True, on_undo=OnUndo.ANSWER
        )
        if pressed is None:
            return message("check.buttons.dead", button=button, pin=fitted[button], fix=_how_to_invert(context, button))
        if pressed != button:
            return message("check.buttons.swapped", button=button, pin=fitted[button], found=fitted[pressed])
    return None


def _lamps(context: Context) -> Dialog[Message | None]:
    """If a lamp stays dark when it is switched on, it is switched off. If that lights it, it is inverted."""
    fitted = context.settings.pins.fitted
    for lamp in filter(fitted.__contains__, LAMPS):
        colour = None if lamp == "lamp" else lamp
        title = message("check.lamps.seat", colour=colour) if colour else message("check.lamps.pop")
        answer = yield _with_lamps((lamp,), pick("check-lamp", title, [_YES, _NO, _NOT_FITTED], colour))
        if answer == "no":
            again = _with_lamps((), pick("check-lamp-again", message("check.lamps.now"), [_NO, _YES], colour))
            if (yield again) == "yes":
                return message("check.inverted", fix=_how_to_invert(context, lamp))
            return message("check.lamps.dead", pin=fitted[lamp])
    return None


def _with_lamps(lit: tuple[str, ...], question: Question) -> Question:
    return question._replace(scene=question.scene._replace(lamps=lit))


def _buzzer(context: Context) -> Dialog[Message | None]:
    entries = [_YES, _NO, Entry("endless", "again", message("check.buzzer.endless"))]
    if not context.settings.pins.active_buzzer:
        entries.append(Entry("rasp", "bolt", message("check.buzzer.rasp")))
    question = pick("check-buzzer", message("check.buzzer.heard"), entries)
    match (yield question._replace(scene=question.scene._replace(sounds=("sample",)), speaking=Speaking.AS_A_CHECK)):
        case "endless":
            return message("check.inverted", fix=_how_to_invert(context, "buzzer"))
        case "rasp":
            return message("check.buzzer.active")
        case "no":
            key = "check.buzzer.passive" if context.settings.pins.active_buzzer else "check.buzzer.dead"
            return message(key, pin=context.settings.pins.fitted["buzzer"])
    return None


def _speaker(context: Context) -> Dialog[Message | None]:
    if (yield fitting.hear_a_voice("check-speaker", [_YES, _NO])) == "yes":
        return None
    return message(f"check.speaker.{context.equipment.speaker_fault() or 'silent'}")


def _how_to_invert(context: Context, part: str) -> Message:
    return message("check.take-out" if part in context.settings.pins.inverted else "check.put-in", part=part)
