"""The web page: whether it is on, and if so whether it has its packages and its port."""

from contextlib import closing
from pathlib import Path

from firmware.doctor.findings import Finding, fault, good
from firmware.doctor.saves import starting_preferences
from firmware.message import message
from firmware.outputs.page import opened_to_phones
from firmware.settings.model import Settings
from firmware.web.link import Link
from firmware.wording import text

SUBJECT = "Web page"
_LOWEST_PORT = 1024  # doctor, as root, could open a lower one, but the service cannot


def check_page(settings: Settings, state: Path) -> Finding:
    """The box must be stopped, or it would hold the port itself. No port is opened for a page that is off."""
    web, why = settings.web, "by the settings"
    if not web.enabled:
        if not starting_preferences(settings, state).page:
            return good(SUBJECT, "off; a grown-up can turn it on in the menu")
        web, why = opened_to_phones(web), "by the menu"
    if web.port < _LOWEST_PORT:
        return fault(SUBJECT, f"on {why}, but cannot start", text(message("no-page.port-forbidden", port=web.port)))
    with closing(Link(Settings(web=web), state)) as link:
        if link.problem:
            return fault(SUBJECT, f"on {why}, but cannot start", text(link.problem))
    return good(SUBJECT, f"on {why}, at {web.host}, port {web.port}")
