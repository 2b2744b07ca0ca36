"""Whoever is at the keyboard, for the checks that need eyes, ears and a finger."""

from firmware.errors import BoxError


class Person:
    patience = 15.0  # seconds to wait for a press

    def tell(self, message: str) -> None:
        print(f"      {message}", flush=True)

    def confirms(self, question: str) -> bool:
        while True:
            try:
                answer = input(f"      {question} [y/n] ").strip().lower()
            except EOFError:
                raise BoxError("the input ended: add --no-input to skip the questions") from None
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")
