"""`victory-lane play`: the same firmware on a desktop."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from firmware import paths
from firmware.desktop import terminal
from firmware.desktop.demo import demonstrate
from firmware.desktop.desk import Desk
from firmware.errors import BoxError
from firmware.message import Message, message
from firmware.settings.model import Settings
from firmware.settings.reader import read_settings
from firmware.storage.lock import locked
from firmware.wording import text, words

if TYPE_CHECKING:
    from firmware.web.link import Link

_LOOPBACK = "127.0.0.1"


def main(args: argparse.Namespace) -> int:
    settings = read_settings(Path(args.config)) if args.config else Settings()
    has_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    if not (has_terminal or args.web):
        demonstrate(settings)
        return 0
    state, desk = paths.desktop_state_folder(args.state_dir), Desk(settings)
    with locked(state), ExitStack() as stack:
        page, notes = _page(desk, state, needed=not has_terminal) if args.web else (None, [])
        box = stack.enter_context(desk.opened(state, page=page))
        if has_terminal:
            stack.enter_context(terminal.shown(desk, box.stop, notes))
        else:
            print(*map(text, notes), words("terminal.stop"), sep="\n", flush=True)
        box.run()
    return 0


def _page(desk: Desk, state: Path, needed: bool) -> "tuple[Link, list[Message]]":
    """The page with the panel and the buttons on it, whatever host the settings name, and the way in."""
    from firmware.desktop.mirror import DeskMirror
    from firmware.web.link import Link
    from firmware.web.pairing import new_code

    code = new_code()
    page = Link(desk.settings._replace(web=desk.settings.web._replace(host=_LOOPBACK)), state, code, DeskMirror(desk))
    if page.problem and needed:
        raise BoxError(f"no page: {text(page.problem)}")
    if page.problem:
        return page, [message("terminal.no-page", problem=page.problem)]
    return page, [message("terminal.open", address=f"http://{_LOOPBACK}:{page.port}/{code}")]
