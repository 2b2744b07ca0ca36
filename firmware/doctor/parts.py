"""Tries each button, each lamp and the buzzer, through the same `Controls` that the game uses."""

from collections.abc import Iterator
from contextlib import closing
from queue import Empty, SimpleQueue

from engine.rules import COLOURS
from firmware.devices.controls import BUTTONS, Controls
from firmware.devices.pins import pin_factory
from firmware.doctor.findings import Finding, fault, good, skipped
from firmware.doctor.person import Person
from firmware.errors import BoxError
from firmware.settings.model import Pins

TONE_HERTZ = 880
NAMES = {button: f"{button.upper()} button" for button in BUTTONS} | {
    "lamp": "POP lamp",
    **{colour: f"{colour.capitalize()} light" for colour in COLOURS},
    "buzzer": "Buzzer",
}
_FREE_THE_PIN = "stop the program or remove the overlay that holds the pin, or choose another under [pins]"


def check_parts(pins: Pins, person: Person | None) -> Iterator[Finding]:
    try:
        factory = pin_factory()
    except BoxError as error:
        yield fault("Pins", str(error), "mend the GPIO faults above; if there are none, run sudo systemd/install.sh")
        return
    with closing(factory):
        for part, subject in NAMES.items():
            if getattr(pins, part) is None:
                yield skipped(subject, "not fitted, by the settings")
        yield from _check_fitted(pins, factory, person)


def _check_fitted(pins: Pins, factory: object, person: Person | None) -> Iterator[Finding]:
    presses: SimpleQueue[str] = SimpleQueue()
    try:
        controls = Controls(pins, factory, lambda button, down: presses.put(button) if down else None)
    except BoxError as error:
        yield fault(NAMES["pop"], str(error), _FREE_THE_PIN)
        return
    with closing(controls):
        bench = _Bench(pins, controls, presses)
        for part in NAMES:
            if getattr(pins, part) is not None:
                yield bench.check(part, person)


class _Bench:
    def __init__(self, pins: Pins, controls: Controls, presses: SimpleQueue[str]) -> None:
        self._pins: dict[str, int | None] = pins._asdict()
        self._controls = controls
        self._presses = presses
        self._stuck = {button for button in BUTTONS if controls.is_down(button)}
        self._heard: set[str] = set()

    def check(self, part: str, person: Person | None) -> Finding:
        subject, pin = NAMES[part], f"GPIO {self._pins[part]}"
        if unopened := next((each for each in self._controls.faults if each.part == part), None):
            return fault(subject, str(unopened), _FREE_THE_PIN)
        if part in self._stuck:
            fix = f"look for a short from {pin} to ground; on a microswitch use the NO and COM tabs, not NC"
            return fault(subject, "reads as held down", fix)
        if person is None:
            return skipped(subject, f"{pin} opens, but trying it needs a person")
        if part in BUTTONS:
            return self._try_button(part, person)
        if self._try_buzzer(person) if part == "buzzer" else self._try_lamp(part, person):
            return good(subject, pin)
        if part == "buzzer":
            return _dead(part, person, "is silent", f"wire a passive buzzer between {pin} and ground")
        return _dead(part, person, "stays dark", f"follow its wire from {pin}, and try the LED the other way round")

    def _try_button(self, button: str, person: Person) -> Finding:
        while not self._presses.empty():
            self._presses.get()
        person.tell(f"Press {button.upper()}, or wait {person.patience:.0f} seconds if that does nothing.")
        pressed, pin = self._next_press(person.patience), self._pins[button]
        if pressed is None:
            return _dead(button, person, "no press was heard", f"wire the button between GPIO {pin} and ground")
        if pressed != button:
            found = self._pins[pressed]
            fix = f"move its wire to GPIO {pin}, or set {button} = {found} under [pins]"
            return fault(NAMES[button], f"the press came on GPIO {found}, which is set for {pressed.upper()}", fix)
        self._heard.add(button)
        return good(NAMES[button], f"GPIO {pin}")

    def _next_press(self, seconds: float) -> str | None:
        """A button that has passed already is ignored, since it may still be bouncing."""
        try:
            while (button := self._presses.get(timeout=seconds)) in self._heard:
                pass
        except Empty:
            return None
        return button

    def _try_lamp(self, part: str, person: Person) -> bool:
        self._controls.light(part == "lamp", part)
        lit = person.confirms(f"Is the {_in_a_sentence(part)} on?")
        self._controls.light(False, None)
        return lit

    def _try_buzzer(self, person: Person) -> bool:
        self._controls.sound(TONE_HERTZ)
        heard = person.confirms("Is the buzzer sounding?")
        self._controls.sound(None)
        return heard


def _dead(part: str, person: Person, detail: str, fix: str) -> Finding:
    """Every part but POP may be left out of a box."""
    if part != "pop" and not person.confirms(f"Is the {_in_a_sentence(part)} fitted?"):
        return skipped(NAMES[part], "not fitted")
    return fault(NAMES[part], detail, fix)


def _in_a_sentence(part: str) -> str:
    return NAMES[part].lower() if part in (*COLOURS, "buzzer") else NAMES[part]
