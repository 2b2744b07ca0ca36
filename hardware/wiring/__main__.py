"""`python -m hardware.wiring` checks the sources, then redraws the diagrams and the tables in wiring.md."""

import sys

from firmware.settings.model import Pins
from hardware.wiring import check, netlist, pictures, tables


def main() -> str | None:
    """Returns the faults, for `sys.exit` to print."""
    faults = [
        f"{build} build: {fault}"
        for build in netlist.BUILDS
        for fault in check.faults(netlist.read(netlist.texts(build)), Pins(), check.PANELS[build])
    ]
    if faults:
        return "\n".join(faults)
    for picture in pictures.ALL:
        picture.draw()
        print(picture.path.name)
    tables.PAGE.write_text(tables.fresh_page(), encoding="utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main())
