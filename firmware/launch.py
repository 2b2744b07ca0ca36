"""Starts the box in the order that gets a picture up soonest: the panel first, and the heavy imports after."""

import gc
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firmware import paths
from firmware.devices import bitmaps
from firmware.devices.display import Display
from firmware.devices.panel import BRIGHT, Panel
from firmware.message import message
from firmware.screens import splash
from firmware.screens.canvas import drawn
from firmware.settings.model import Settings
from firmware.storage.starts import Starts
from firmware.wording import in_language

if TYPE_CHECKING:
    from firmware.box import Box
    from firmware.outputs.output import Voice
    from firmware.web.link import Link

_GOODBYE_SECONDS = 2.0


@contextmanager
def opened(
    settings: Settings,
    problem: str | None,
    state: Path,
    pin_factory: Callable[[], Any],
    voice: "Voice | None" = None,
    page: "Link | None" = None,
    waits_for_bus: bool = False,
) -> Iterator["Box"]:
    """A box that is ready to run, and is shut down safely afterwards. The state folder must be locked.

    A `page` takes the place of the one that the settings describe, and is always on.
    """
    sys.setswitchinterval(0.0005)  # so that the panel's thread gets its turn soon after a press
    with ExitStack() as stack:
        pin_factory = cache(pin_factory)
        display = Display(Panel(settings.panel, pin_factory, waits_for_bus))
        stack.callback(display.close)
        display.show(bitmaps.pack(drawn(splash.hello).image), BRIGHT)
        display.start()

        starts = Starts(state)
        stack.enter_context(starts.watched())
        gc.disable()  # the imports and the save make many objects and no garbage, so collecting would only delay
        stack.callback(gc.enable)

        # Imported only now, so that the first picture does not wait for the engine and the rest.
        from firmware.box import Box, Parts
        from firmware.outputs.page import SwitchedPage, no_page_notice
        from firmware.scene.views import Notice
        from firmware.storage.store import Store

        notices = []
        if problem:
            notices.append(Notice(message("settings.title"), message("settings.why", mistake=problem)))
        parts = Parts(settings, display, pin_factory(), Store(state), notices, voice, starts=starts)
        if settings.speech.enabled:
            from firmware.speech.clips import clips_folder
            from firmware.speech.speaker import Speaker

            clips = clips_folder(settings.speech, state)
            parts = parts._replace(voice=Speaker(clips, settings.speech.device, waits_for_card=paths.is_image()))
        if settings.web.enabled and not page:
            from firmware.web.link import Link

            page = Link(settings, state)
        served = page or SwitchedPage(settings, state)
        stack.callback(served.close)
        if served.problem:
            notices.append(no_page_notice(served.problem))
        parts = parts._replace(notices=notices, page=served)
        if paths.is_image():
            from firmware.on_image import make_box

            box = make_box(parts, state)
        else:
            box = Box(parts)
        gc.freeze()  # or the first collection would go through all of them, before the first press is heard
        stack.callback(gc.unfreeze)
        gc.enable()
        served.serve(box)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: box.stop()))
        try:
            yield box
        finally:
            box.close()
        if box.frame.is_powering_off:
            with in_language(box.frame.preferences.language):
                display.show(bitmaps.pack(drawn(splash.goodbye).image), BRIGHT)
            time.sleep(_GOODBYE_SECONDS)
