"""A box to examine: a Pi's files in a folder, a modelled panel, mock pins, and a maker who looks and presses."""

import re

from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.devices import bitmaps
from firmware.doctor.checkup import examine
from firmware.doctor.panel import CARD_QUESTION, UPRIGHT_QUESTION, card
from firmware.doctor.person import Person
from firmware.settings.model import PARTS, Pins


class Box:
    def __init__(self, root, factory):
        self.root, self.factory = root, factory
        self.panel = PanelModel()
        self.wiring = Pins().fitted  # where each part's wire really goes; None is a broken wire
        self.absent = set()
        self.inverted = set()  # the parts that really work the other way round
        self.active_buzzer = False
        self.upside_down = False
        self.state = root / "state"
        self.state.mkdir(parents=True)
        self.put("settings.toml", b"")
        self.put("proc/device-tree/model", b"Raspberry Pi Zero W Rev 1.1\0")
        self.put("boot/firmware/config.txt", b"")
        self.put("proc/mounts", b"/dev/mmcblk0p2 / ext4 rw 0 0\n")
        self.put("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
        self.put("dev/gpiochip0", b"pinctrl-bcm2835").chmod(0o666)
        self.put("dev/i2c-1", b"").chmod(0o666)

    def put(self, name, data):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def examine(self, attended=True):
        findings, maker = [], Maker(self) if attended else None
        with behind_smbus(self.panel):
            examine(self.root / "settings.toml", self.state, maker, findings.append, self.root)
        return findings

    def faults(self, attended=True):
        return {finding.subject: finding for finding in self.examine(attended) if finding.failed}


class Maker(Person):
    """Answers from the pixels and the pins alone."""

    patience = 0.0

    def __init__(self, box):
        self._box = box

    def tell(self, message):
        if pin := self._pin(message):
            for is_down in (True, False):
                pin.drive_low() if is_down != (_part(message) in self._box.inverted) else pin.drive_high()

    def confirms(self, question):
        seen = self._box.panel.bitmap()
        seen = bitmaps.upside_down(seen) if self._box.upside_down else seen
        if question == CARD_QUESTION:
            return _framed(bitmaps.unpack(seen))
        if question == UPRIGHT_QUESTION:
            return seen in map(card, ("ssd1306", "ssd1309", "sh1106"))
        if "fitted" in question:
            return _part(question) not in self._box.absent
        pin, part = self._pin(question), _part(question)
        if not pin:
            return False
        is_on = bool(pin.state) != (part in self._box.inverted)
        if part == "buzzer":
            return bool(pin.frequency) or (self._box.active_buzzer and is_on)
        return is_on

    def _pin(self, words):
        number = self._box.wiring[_part(words)]
        return number and self._box.factory.pin(number)


def _part(words):
    return "lamp" if "lamp" in words else re.search("|".join(PARTS), words.lower())[0]


def _framed(image):
    """Every pixel on the edge is lit, and every pixel just inside it is dark."""

    def ring(inset):
        xs, ys = range(inset, image.width - inset), range(inset, image.height - inset)
        spots = [(x, y) for x in xs for y in (ys[0], ys[-1])] + [(x, y) for x in (xs[0], xs[-1]) for y in ys]
        return [image.getpixel(spot) for spot in spots]

    return all(ring(0)) and not any(ring(1))
