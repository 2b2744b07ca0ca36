"""Whoever is at the keyboard, for the checks that need eyes, ears and a finger."""

import select
import sys
from collections.abc import Iterable

from firmware.devices.scanner import SCAN_SECONDS
from firmware.errors import BoxError

_ENDED = "the input ended: add --no-input to skip the questions"


class Person:
    patience = 15.0  # seconds to wait for a press

    def tell(self, message: str) -> None:
        print(f"      {message}", flush=True)

    def confirms(self, question: str) -> bool:
        while True:
            try:
                answer = input(f"      {question} [y/n] ").strip().lower()
            except EOFError:
                raise BoxError(_ENDED) from None
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")

    def watches(self, pictures: Iterable[list[str]]) -> None:
        """Shows each in the place of the last, until they end or Enter is pressed, and then wipes the place."""
        shown: list[str] = []
        typed = False
        for lines in pictures:
            if lines != shown:
                _replace(len(shown), lines)
                shown = lines
            if typed := bool(select.select([sys.stdin], [], [], SCAN_SECONDS)[0]):
                if not sys.stdin.readline():
                    raise BoxError(_ENDED)
                break
        _replace(len(shown) + typed, [])


def _replace(height: int, lines: list[str]) -> None:
    print(f"\x1b[{height}F\x1b[J" * bool(height), *(f"      {line}\n" for line in lines), sep="", end="", flush=True)
