"""Every check in order, with the service paused for those that need the panel, the pins, the port or the speaker."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from firmware.doctor import pi, service
from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.doctor.held_pins import check_held_pins
from firmware.doctor.page import check_page
from firmware.doctor.panel import check_panel
from firmware.doctor.parts import check_parts
from firmware.doctor.saves import check_folder, check_save, starting_language
from firmware.doctor.sound import check_sound
from firmware.errors import BoxError
from firmware.settings.model import Settings, default_settings
from firmware.settings.review import LAST_GOOD, review
from firmware.storage.lock import locked
from firmware.wording import in_language


def examine(config: Path | None, state: Path, report: Callable[[Finding], None], root: Path = Path("/")) -> None:
    settings, findings = _check_settings(config, state)
    unit = service.read_status()
    for finding in chain(findings, _check_system(root, settings, state)):
        report(finding)
    report(service.check_service(unit))
    with service.pause(unit, report) as is_stopped, ExitStack() as stack:
        if not is_stopped:
            report(skipped("Panel and pins", "the service is using them"))
        elif not _lock_state_folder(stack, state):
            report(fault("Panel and pins", f"another copy is running on {state}", "stop it, and run doctor again"))
        else:
            for finding in _check_devices(root, settings, state):
                report(finding)


def _check_settings(config: Path | None, state: Path) -> tuple[Settings, list[Finding]]:
    """The settings that the box would start with, and a fault for each problem that its panel would show."""
    if config is None:
        return default_settings(), [good("Settings", "there is no file, so the defaults apply")]
    found = review(config, state)
    if not found.problems:
        return found.settings, [good("Settings", str(config))]
    *first, last = (f"{config}: {problem}" for problem in found.problems)
    if found.text is not None:
        advice = "correct that, and start the box again"
    elif found.settings == default_settings():
        last += " (the checks below use the defaults)"
        advice = by_system(
            "correct the file, or make a new one by deleting it and running sudo systemd/install.sh",
            "correct the file, or replace all that it holds with the line # defaults",
        )
    else:
        last += " (the checks below use the last good settings)"
        advice = by_system(
            f"correct the file, or put the last good one back: sudo cp {state / LAST_GOOD} {config}", "correct the file"
        )
    return found.settings, [*(fault("Settings", detail, "") for detail in first), fault("Settings", last, advice)]


def _check_system(root: Path, settings: Settings, state: Path) -> Iterator[Finding]:
    yield pi.check_model(root)
    yield from pi.check_chip(root)
    yield from pi.check_bus(root, settings.panel)
    yield check_folder(root, state)
    yield check_save(state)


def _check_devices(root: Path, settings: Settings, state: Path) -> Iterator[Finding]:
    yield from check_held_pins(root, settings)
    yield check_panel(settings.panel)
    yield from check_parts(settings.pins)
    yield check_page(settings, state)
    with in_language(starting_language(settings, state)):
        yield from check_sound(settings.speech, state, root)


def _lock_state_folder(stack: ExitStack, state: Path) -> bool:
    """False if a copy of the program that was started by hand holds the lock, and so the panel and the pins too."""
    try:
        if state.is_dir():
            stack.enter_context(locked(state))
    except BoxError:
        return False
    return True
