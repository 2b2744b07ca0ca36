"""Where the settings and the save are when the command line does not say."""

import os
from pathlib import Path

INSTALLED_SETTINGS = Path("/boot/firmware/victory-lane.toml")
INSTALLED_STATE = Path("/var/lib/victory-lane")
IMAGE_KIND = Path("/usr/lib/victory-lane/kind")


def is_image() -> bool:
    """Whether this system is the project's own card image."""
    return IMAGE_KIND.exists()


def settings_file(given: str | None) -> Path | None:
    """Paths are made absolute because lgpio changes the working directory when it loads."""
    if given:
        return Path(given).absolute()
    return INSTALLED_SETTINGS if os.path.exists(INSTALLED_SETTINGS) else None


def expected_settings_file(given: str | None) -> Path | None:
    """Like `settings_file`, but on an installed box it gives the path even if the file is missing."""
    return settings_file(given) or (INSTALLED_SETTINGS if INSTALLED_STATE.is_dir() else None)


def state_folder(given: str | None) -> Path:
    """The installed box's folder where there is one, or else the user's own."""
    if not given and INSTALLED_STATE.is_dir():
        return INSTALLED_STATE
    return desktop_state_folder(given)


def desktop_state_folder(given: str | None) -> Path:
    if given:
        return Path(given).absolute()
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "victory-lane"
