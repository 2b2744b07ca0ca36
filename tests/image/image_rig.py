"""The test rig as the card image builds the box, with root's real helper on a scratch card."""

import json
from collections import deque

from firmware.desktop.panel_model import PanelModel
from firmware.errors import BoxError
from firmware.on_image import make_box
from firmware.outputs.hotspot import FILE
from firmware.settings.model import IMAGE_DEFAULTS
from firmware.storage.store import Store
from tests.image.scratch_card import ScratchCard
from tests.rig import Rig, settings


def image_settings(*args, **more):
    return settings(*args, **{"panel": IMAGE_DEFAULTS.panel, "speech": IMAGE_DEFAULTS.speech, **more})


class _ReadOnlyStore(Store):
    def write(self, saved, ended=(), may_repair=True):
        raise BoxError("the root is read-only")


class ImageRig(Rig):
    def __init__(self, folder, given=None, card=None, model=None, hotspot=None):
        self.card = card or ScratchCard(folder)
        self.is_helper_busy = False  # holds its jobs back
        self._jobs = deque()
        if hotspot:
            (self.card.games / FILE).write_text(json.dumps(hotspot))
        state = self.card.system.state
        given, model = given or image_settings(), model or PanelModel()
        super().__init__(state, given, store=self._open_store, model=model, make_box=self._make)

    def boot(self):
        self._jobs.clear()
        self.status = self.card.power_on()
        super().boot()

    def settle(self):
        super().settle()
        while self._jobs and not self.is_helper_busy:
            self._jobs.popleft()()
            super().settle()

    def answer_the_first_questions(self):
        while self.screen in ("panel-chip", "speaker-fitted"):
            self.pop()
        return self

    def do_the_sums(self):
        for _ in range(3):
            self.take(dict(self.view.title.arguments)["number"] // 7)

    def turn_the_page_on(self):
        self.menu("Turn on the web page", True)
        self.do_the_sums()

    def _open_store(self, folder):
        return (_ReadOnlyStore if self.status.saves_are_damaged else Store)(folder)

    def _make(self, parts):
        return make_box(parts, self.folder, self.card.system, self.card.ask, lambda name: self._jobs.append)
