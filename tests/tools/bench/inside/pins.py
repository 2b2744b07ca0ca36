"""Puts gpiozero's mock pins where lgpio's would be, without importing gpiozero before the program does.

GPIOZERO_PIN_FACTORY would do the same, but by a search of every installed package, which a Pi never makes.
"""

import sys
from types import ModuleType

_pins = {}


def install():
    module = ModuleType("gpiozero.pins.lgpio")
    module.LGPIOFactory = _factory
    sys.modules[module.__name__] = module


def drive(number, is_down):
    _pins[number].drive_low() if is_down else _pins[number].drive_high()


def _factory(chip=None):
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    class Pin(MockPWMPin):
        def __init__(self, factory, info):
            super().__init__(factory, info)
            _pins[int(info.name.removeprefix("GPIO"))] = self

        def _change_state(self, value):
            del self.states[:-1]  # the mock's history would pass for a leak
            return super()._change_state(value)

    return MockFactory(pin_class=Pin)
