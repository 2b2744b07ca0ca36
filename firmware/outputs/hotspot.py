"""The name and the password of the box's own hotspot. They are made at random when it is first wanted, and kept."""

import json
import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware.durable import write_file
from firmware.scene.views import Invitation

FILE = "hotspot.json"
_LETTERS = "ACDEFHJKLMNPRTWXY34679"  # the panel has only capitals, and none of these looks like another
_PASSWORD_LENGTH = 10  # as many as fit beside the QR code
_log = logging.getLogger(__name__)


class Hotspot(NamedTuple):
    name: str
    password: str

    def invitation(self) -> Invitation:
        from firmware.web.invitation import qr_rows  # slow to import, and most boxes never need it

        rows = qr_rows(f"WIFI:T:WPA;S:{self.name};P:{self.password};;")
        return Invitation(self.password, self.name, rows, joins_hotspot=True)


def read_hotspot(state: Path) -> Hotspot | None:
    with suppress(OSError, ValueError):
        match json.loads((state / FILE).read_bytes()):
            case {"name": str(name), "password": str(password)} if len(password) >= _PASSWORD_LENGTH:
                return Hotspot(name, password)
    return None


def make_hotspot(state: Path) -> Hotspot:
    """The name is new too, so that no phone keeps trying it with the old password."""
    hotspot = Hotspot(f"VICTORY-LANE-{_random_letters(4)}", _random_letters(_PASSWORD_LENGTH))
    try:
        write_file(state / FILE, json.dumps({"format": 1, **hotspot._asdict()}).encode(), private=True)
    except OSError as error:
        _log.warning("the hotspot's name and password last only until a restart: %s", error)
    return hotspot


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))
