"""A process's bus log, played into the panel model: what an eye would have seen, and when."""

from bisect import bisect_right
from typing import NamedTuple

from firmware.desktop.panel_model import PanelModel
from firmware.devices import bitmaps
from tests.tools.bench.inside.bus import BITS_PER_BYTE


class Transfer(NamedTuple):
    ends: float
    size: int  # bytes on the wire


class Snapshot(NamedTuple):
    """The panel after a transfer that changed it."""

    at: float
    bitmap: bytes = bitmaps.BLANK
    contrast: int | None = None  # None is off
    cpu: float = 0  # that the process had used, without the modelled bus's
    sent: int = 0  # bytes so far

    @property
    def corner(self):
        return self.bitmap[bitmaps.CORNER]

    @property
    def picture(self):
        return without_corner(self.bitmap)


def without_corner(bitmap):
    return bitmaps.with_corner(bitmap, bitmaps.BLANK[bitmaps.CORNER])


class Trace:
    def __init__(self, log, driver, hertz):
        self.byte_seconds = BITS_PER_BYTE / hertz
        self.snapshots, self.transfers, self.syncs = [Snapshot(0)], [], []
        model, sent = PanelModel(driver), 0
        for line in log.split("\n")[:-1]:
            kind, at, *rest = line.split()
            if kind == "sync":
                self.syncs.append(float(at))
                continue
            data = bytes.fromhex(rest[1])
            self.transfers.append(Transfer(float(at), 1 + len(data)))
            sent += 1 + len(data)
            if kind == "write":
                model.write(model.address, data[0], data[1:])
                seen = model.bitmap(), model.contrast if model.on else None
                if seen != (self.snapshots[-1].bitmap, self.snapshots[-1].contrast):
                    self.snapshots.append(Snapshot(float(at), *seen, float(rest[0]), sent))

    def at(self, time):
        return self.snapshots[self._index(time) - 1]

    def after(self, time):
        return (self.snapshots[index] for index in range(self._index(time), len(self.snapshots)))

    def _index(self, time):
        return bisect_right(self.snapshots, time, key=lambda snapshot: snapshot.at)
