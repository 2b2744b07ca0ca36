"""What the firmware is compared with: a die written as the gpiozero and luma manuals show."""

from random import choice
from signal import pause

from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled import device as drivers

PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
device = face = None


def roll():
    global face
    face = choice([other for other in PIPS if other != face])  # the same face again would change no pixel
    with canvas(device) as draw:
        draw.rectangle((36, 4, 91, 59), outline="white", fill="black")
        for place in PIPS[face]:
            x, y = 48 + 16 * (place % 3), 16 + 16 * (place // 3)
            draw.ellipse((x - 5, y - 5, x + 5, y + 5), fill="white")


def main(driver):
    global device
    device = getattr(drivers, driver)(i2c(port=1, address=0x3C))
    roll()
    button = Button(17)
    button.when_pressed = roll
    pause()
