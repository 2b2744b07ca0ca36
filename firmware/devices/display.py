"""The panel's worker: the game hands it bitmaps and never waits for the bus."""

import logging
import threading
from collections.abc import Callable
from itertools import count
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import NamedTuple

from firmware.devices.panel import PANEL_ERRORS, Panel

PROBE_SECONDS = 1.25  # how often to check that the panel is still there
QUIET_SECONDS = 0.04  # longer than a picture of an animation, so that a refresh keeps out of its way
_BUS_TRIES, _BUS_SECONDS = 200, 0.05  # early in a boot the bus is about to come, and is tried more often
_PROBES_A_REFRESH = 3
_REFRESHES_AFTER_PLAY = 2
_REFRESH_STEPS_A_PICTURE = 3  # of an animation, which a whole refresh would hold up
_log = logging.getLogger(__name__)

Animation = Callable[[float], tuple[bytes, float]]  # takes the time; gives the bitmap, and when that next changes


class _Wanted(NamedTuple):
    bitmap: bytes
    contrast: int | None
    animation: Animation | None
    chip: str | None  # for `Panel.use_chip`


class Display:
    """A new bitmap replaces one not yet sent. An urgent one also cuts in on a bitmap being sent."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._report: Callable[[bool], None] = lambda present: None
        self._wanted: _Wanted | None = None
        self._sent: _Wanted | None = None
        self._animates_at = inf
        self._urgent = False
        self._present: bool | None = None
        self._last_error: str | None = None
        self._refreshes_owed = 0
        self._probes_since_refresh = _PROBES_A_REFRESH
        self._closing = False
        self._work: SimpleQueue[None] = SimpleQueue()  # cheaper to wait on than an Event
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def watch(self, report: Callable[[bool], None]) -> None:
        """Sets the function to call when the panel is lost or found."""
        self._report = report
        if self._present is False:
            report(False)

    def show(
        self,
        bitmap: bytes,
        contrast: int | None,
        urgent: bool = False,
        animation: Animation | None = None,
        chip: str | None = None,
    ) -> None:
        """The worker goes on with an animation by itself, until the next bitmap comes."""
        self._wanted = _Wanted(bitmap, contrast, animation, chip)
        if urgent:
            self._urgent = True
        # A lost panel is tried once a probe, however many bitmaps come.
        if self._present is not False and self._work.empty():
            self._work.put(None)

    def keep_refreshing(self) -> None:
        """Call this during play. The panel is then refreshed a few more times, while an idle one is only probed."""
        self._refreshes_owed = _REFRESHES_AFTER_PLAY

    def serve(self, probe: bool = False, quiet: bool = False, now: float | None = None) -> None:
        """Does one round of the worker's job. `quiet` says that no bitmap has come for QUIET_SECONDS.

        An animation moves on only if it is given the time.
        """
        if probe and self._present:
            self._probe()
        self._urgent = False
        if (wanted := self._wanted) is None:
            return
        bitmap, contrast, animation, chip = wanted
        self._panel.use_chip(chip)
        bitmap, self._animates_at = animation(now) if animation and now is not None else (bitmap, inf)
        try:
            if animation or wanted is not self._sent:
                self._panel.show(bitmap, contrast, overtaken=lambda: self._urgent)
                self._sent = None if self._urgent else wanted
            if quiet:
                self._panel.refresh(overtaken=lambda: self._wanted is not wanted)
            elif self._probes_since_refresh:  # the bus has not been quiet since the refresh began
                steps, most = count(), _REFRESH_STEPS_A_PICTURE if self._animates_at < inf else inf
                self._panel.refresh(overtaken=lambda: self._urgent or next(steps) >= most)
            present = True
        except PANEL_ERRORS as error:
            self._sent, self._last_error, present = None, str(error), False
            self._animates_at = inf
        if present != self._present:
            self._present = present
            self._report(present)

    def close(self) -> None:
        self._closing = True
        self._work.put(None)
        if self._thread.is_alive():
            self._thread.join(2)
        self._panel.close()

    def _probe(self) -> None:
        if not self._panel.probe():
            self._sent = None
        self._probes_since_refresh += 1
        is_due = self._refreshes_owed and self._probes_since_refresh >= _PROBES_A_REFRESH
        if is_due and not self._panel.is_refreshing:
            self._refreshes_owed -= 1
            self._probes_since_refresh = 0
            self._panel.begin_refresh()

    def _wait_for_bus(self) -> None:
        """A bus that takes longer than this is a fault, but is still tried at every probe."""
        for _ in range(_BUS_TRIES):
            self.serve()
            if self._panel.has_bus or self._closing:
                return
            sleep(_BUS_SECONDS)
        _log.warning("still waiting for the panel: %s", self._last_error)

    def _run(self) -> None:
        self._wait_for_bus()
        probe_at = monotonic() + PROBE_SECONDS
        while not self._closing:
            wait, quiet = max(min(probe_at, self._animates_at) - monotonic(), 0), False
            try:
                self._work.get(timeout=min(wait, QUIET_SECONDS) if self._panel.is_refreshing else wait)
            except Empty:
                quiet = wait >= QUIET_SECONDS
            now = monotonic()
            probe = now >= probe_at
            self.serve(probe, quiet, now)
            if probe:
                probe_at = monotonic() + PROBE_SECONDS
