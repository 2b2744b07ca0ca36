"""The buttons, lamps and buzzer: whether each pin opens, and whether a button reads as held down."""

import json
from collections.abc import Iterator
from contextlib import closing

from engine.rules import COLOURS
from firmware.devices.controls import Controls
from firmware.devices.pins import pin_factory
from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.errors import BoxError
from firmware.settings.model import BUTTONS, PARTS, Pins

NAMES = {button: f"{button.upper()} button" for button in BUTTONS} | {
    "lamp": "POP lamp",
    **{colour: f"{colour.capitalize()} light" for colour in COLOURS},
    "buzzer": "Buzzer",
}
_FREE_THE_PIN = "stop the program or remove the overlay that holds the pin, or choose another under [pins]"


def check_parts(pins: Pins) -> Iterator[Finding]:
    try:
        factory = pin_factory()
    except BoxError as error:
        yield fault(
            "Pins",
            str(error),
            by_system("put the GPIO faults above right; if there are none, run sudo systemd/install.sh"),
        )
        return
    with closing(factory):
        try:
            controls = Controls(pins, factory, lambda *edge: None)
        except BoxError as error:  # raised only for POP
            yield fault(NAMES["pop"], str(error), _FREE_THE_PIN)
            return
        with closing(controls):
            yield from _check_each_part(pins, controls)


def _check_each_part(pins: Pins, controls: Controls) -> Iterator[Finding]:
    unopened = {pin_fault.part: pin_fault for pin_fault in controls.faults}
    held_down = {button for button in BUTTONS if controls.is_down(button)}
    for part, subject in NAMES.items():
        if part not in pins.fitted:
            yield skipped(subject, "not fitted, by the settings")
        elif part in unopened:
            yield fault(subject, str(unopened[part]), _FREE_THE_PIN)
        elif part in held_down:
            yield fault(subject, "reads as held down", _held_down_advice(pins, part, held_down))
        else:
            yield good(subject, f"GPIO {pins.fitted[part]} opens", _dead_pop_advice(pins) if part == "pop" else "")


def _held_down_advice(pins: Pins, button: str, held_down: set[str]) -> str:
    inverted = json.dumps([part for part in PARTS if (part in pins.inverted) != (part in held_down)])
    pin = f"GPIO {pins.fitted[button]}"
    wiring_fault = f"a broken wire to {pin}" if button in pins.inverted else f"a short from {pin} to ground"
    return (
        f"if nobody is holding it, look for {wiring_fault}; "
        f"or if it works the other way round, set inverted = {inverted} under [pins]"
    )


def _dead_pop_advice(pins: Pins) -> str:
    """Without POP the menu's own check of the buttons is out of reach."""
    return (
        "If POP does nothing, hold it down and run doctor again. "
        f"Unless POP then reads as held down, wire it between GPIO {pins.pop} and ground."
    )
