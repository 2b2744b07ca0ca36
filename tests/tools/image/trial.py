"""One stage's boots of the emulated Pi."""

import json
from pathlib import Path

from hardware.image.host import copy
from tests.tools.image.family import Family
from tests.tools.image.pi import EmulatedPi
from tests.tools.vm.trial import Trial


class PiTrial(Trial):
    """`installed` is the card as it was flashed."""

    machine_class, player_class = EmulatedPi, Family

    @property
    def card(self) -> Path:
        """The stage's own, which one boot leaves to the next."""
        return self.rig.folder / "card.img"

    def take_flashed_card(self) -> Path:
        copy(self.installed, self.card)
        return self.card

    def take_played_card(self) -> list[str]:
        """The one that the first stage left, with its plug pulled. Returns the faces that its game has had."""
        copy(self._played, self.card)
        return json.loads(self._played.with_suffix(".json").read_text())

    def leave_played_card(self, faces: list[str]) -> None:
        copy(self.card, self._played)
        self._played.with_suffix(".json").write_text(json.dumps(faces))

    @property
    def _played(self) -> Path:
        return self.installed.with_name("played.img")
