"""Doctor's checks of the panel, buttons, lamps and sound, for a maker who has no terminal. POP alone passes each."""

from collections.abc import Callable, Iterator

from firmware.controller.outlets import Wiring
from firmware.controller.question import BACK, NEXT, UNDO, Context, Dialog, Entry, Question, in_colours, notice, pick
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import PanelCheck
from firmware.settings.model import LAMPS
from firmware.symbols import Symbol

_Check = Callable[[Wiring], Dialog[Message | None]]  # which ends with what to do about a fault
_YES = Entry("yes", "yes", message("check.yes"))
_NO = Entry("no", "no", message("answer.no"))
_NOT_FITTED = Entry("not-fitted", "query", message("check.not-fitted"))
_PASSED = Entry(None, "yes", message("check.passed"))


def check_the_box(context: Context) -> Dialog[None]:
    checks = dict(_checks(context))
    entries = [BACK, *(Entry(name, icon, message(f"check.{name}")) for name, (icon, _) in checks.items())]
    while name := (yield pick("check", message("menu.check"), entries)):
        advice = yield from in_colours((), checks[name][1](context.wiring))  # a lamp is named as it is wired
        title = message(f"check.{name}")
        yield notice("check-fault", title, advice) if advice else pick("check-passed", title, [_PASSED])


def _checks(context: Context) -> Iterator[tuple[str, tuple[Symbol, _Check]]]:
    fitted = context.wiring.pins.fitted.keys()
    yield "panel", ("sun", _panel)
    if fitted & {NEXT, UNDO}:
        yield "buttons", ("pop", _buttons)
    if fitted & LAMPS:
        yield "lamps", ("bulb", _lamps)
    if "buzzer" in fitted:
        yield "buzzer", ("sound", _buzzer)
    if context.can_speak:
        yield "speaker", ("sound", _speaker)


def _panel(wiring: Wiring) -> Dialog[Message | None]:
    panel = wiring.panel
    yield Question(Scene("check-card", (Choice(None, PanelCheck(panel.driver)),), (message("say.test-card"),)))
    if (yield pick("check-edges", message("check.panel.edges"), [_YES, _NO])) == "no":
        return message("check.panel.driver", driver="ssd1306" if panel.driver == "sh1106" else "sh1106")
    if (yield pick("check-upright", message("check.panel.upright"), [_YES, _NO])) == "no":
        return message("check.panel.rotation", rotation=180 - panel.rotation)
    return None


def _buttons(wiring: Wiring) -> Dialog[Message | None]:
    """POP has proved itself by coming this far, and answers for a button that does nothing."""
    fitted = wiring.pins.fitted
    for button in filter(fitted.__contains__, (NEXT, UNDO)):
        icon: Symbol = "move" if button == NEXT else "undo"
        ask = Entry(None, icon, message("check.buttons.press", button=button), message("check.buttons.or-pop"))
        pressed = yield pick("check-button", message("check.buttons"), [ask])._replace(takes_next=True, takes_undo=True)
        if pressed is None:
            return message("check.buttons.dead", button=button, pin=fitted[button], fix=_turn_round(wiring, button))
        if pressed != button:
            return message("check.buttons.swapped", button=button, pin=fitted[button], found=fitted[pressed])
    return None


def _lamps(wiring: Wiring) -> Dialog[Message | None]:
    """A lamp that is dark when it should be lit is turned off, which lights it if it is wired the other way."""
    fitted = wiring.pins.fitted
    for lamp in filter(fitted.__contains__, LAMPS):
        colour = None if lamp == "lamp" else lamp
        title = message("check.lamps.seat", colour=colour) if colour else message("check.lamps.pop")
        answer = yield pick("check-lamp", title, [_YES, _NO, _NOT_FITTED], colour)._replace(lamps=(lamp,))
        if answer == "no":
            again = pick("check-lamp-again", message("check.lamps.now"), [_NO, _YES], colour)._replace(lamps=())
            if (yield again) == "yes":
                return message("check.inverted", fix=_turn_round(wiring, lamp))
            return message("check.lamps.dead", pin=fitted[lamp])
    return None


def _buzzer(wiring: Wiring) -> Dialog[Message | None]:
    entries = [_YES, _NO, Entry("endless", "again", message("check.buzzer.endless"))]
    if not wiring.pins.active_buzzer:
        entries.append(Entry("rasp", "bolt", message("check.buzzer.rasp")))
    question = pick("check-buzzer", message("check.buzzer.heard"), entries)
    match (yield question._replace(scene=question.scene._replace(sounds=("win",)), is_never_muted=True)):
        case "endless":
            return message("check.inverted", fix=_turn_round(wiring, "buzzer"))
        case "rasp":
            return message("check.buzzer.active")
        case "no":
            key = "check.buzzer.passive" if wiring.pins.active_buzzer else "check.buzzer.dead"
            return message(key, pin=wiring.pins.fitted["buzzer"])
    return None


def _speaker(wiring: Wiring) -> Dialog[Message | None]:
    question = pick("check-speaker", message("check.speaker.heard"), [_YES, _NO])
    spoken = question.scene._replace(speech=(message("say.sound-check"), *question.scene.speech))
    if (yield question._replace(scene=spoken, is_never_muted=True)) == "yes":
        return None
    return message(f"check.speaker.{wiring.speaker_fault() or 'silent'}")


def _turn_round(wiring: Wiring, part: str) -> Message:
    return message("check.take-out" if part in wiring.pins.inverted else "check.put-in", part=part)
