"""Every check in order, with the service paused for those that need the panel, the pins and the sound card."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from firmware.doctor import board, service
from firmware.doctor.findings import Finding, fault, good, skipped
from firmware.doctor.held_pins import check_held_pins
from firmware.doctor.panel import check_panel
from firmware.doctor.parts import check_parts
from firmware.doctor.person import Person
from firmware.doctor.saves import check_folder, check_save, language_of_the_box
from firmware.doctor.sound import check_sound
from firmware.errors import BoxError
from firmware.settings.model import Settings
from firmware.settings.review import LAST_GOOD, review
from firmware.storage.lock import locked
from firmware.wording import in_language


def examine(
    config: Path | None, state: Path, person: Person | None, report: Callable[[Finding], None], root: Path = Path("/")
) -> None:
    settings, findings = _read(config, state)
    unit = service.status()
    for finding in chain(findings, _check_system(root, settings, state)):
        report(finding)
    report(service.check_service(unit))
    with service.paused(unit, report) as free, ExitStack() as stack:
        if obstacle := _claim(stack, state) if free else skipped("Panel and pins", "the service is using them"):
            report(obstacle)
            return
        for finding in check_panel(settings.panel, person):
            report(finding)
        for finding in check_parts(settings.pins, person):
            report(finding)
        with in_language(language_of_the_box(settings, state)):
            for finding in check_sound(settings.speech, state, person, root):
                report(finding)


def _read(config: Path | None, state: Path) -> tuple[Settings, list[Finding]]:
    """The settings that the box would start with, and a fault for each problem that its panel would show."""
    if config is None:
        return Settings(), [good("Settings", "there is no file, so the defaults apply")]
    found = review(config, state)
    if not found.problems:
        return found.settings, [good("Settings", str(config))]
    *first, last = (f"{config}: {problem}" for problem in found.problems)
    if found.text is not None:
        fix = "correct that, and start the box again"
    elif found.settings == Settings():
        last += " (the checks below use the defaults)"
        fix = "correct the file, or make a new one by deleting it and running sudo systemd/install.sh"
    else:
        last += " (the checks below use the last good settings)"
        fix = f"correct the file, or put the last good one back: sudo cp {state / LAST_GOOD} {config}"
    return found.settings, [*(fault("Settings", detail, "") for detail in first), fault("Settings", last, fix)]


def _check_system(root: Path, settings: Settings, state: Path) -> Iterator[Finding]:
    yield board.check_model(root)
    yield from board.check_chip(root)
    yield from board.check_bus(root, settings.panel)
    yield from check_held_pins(root, settings)
    yield check_folder(root, state)
    yield check_save(state)


def _claim(stack: ExitStack, state: Path) -> Finding | None:
    """A copy started by hand would be drawing on the panel too."""
    try:
        if state.is_dir():
            stack.enter_context(locked(state))
    except BoxError:
        return fault("Panel and pins", f"another copy is running on {state}", "stop it, and run doctor again")
    return None
