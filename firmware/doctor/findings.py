"""What a check found, and how that is printed."""

from typing import Literal, NamedTuple

from firmware import paths

FLASH_AGAIN = "make a backup from the menu if you can, and flash the SD card again"


class Finding(NamedTuple):
    verdict: Literal["ok", "FAIL", "skip"]
    subject: str
    detail: str
    advice: str = ""  # how to put a fault right, or what to try for a fault that doctor cannot see

    @property
    def failed(self) -> bool:
        return self.verdict == "FAIL"

    def __str__(self) -> str:
        line = f"{self.verdict:<5} {self.subject}: {self.detail}"
        label = "Fix: " if self.failed else ""
        return f"{line}\n      {label}{self.advice}" if self.advice else line


def good(subject: str, detail: str, advice: str = "") -> Finding:
    return Finding("ok", subject, detail, advice)


def fault(subject: str, detail: str, advice: str) -> Finding:
    return Finding("FAIL", subject, detail, advice)


def skipped(subject: str, reason: str, advice: str = "") -> Finding:
    return Finding("skip", subject, reason, advice)


def by_system(with_a_terminal: str, on_image: str = FLASH_AGAIN) -> str:
    """Chooses advice. The card image has no login, no installer and no apt, and its system cannot be changed."""
    return on_image if paths.is_image() else with_a_terminal
