"""A bumped car spins off: first from where it is hit, and then into its garage."""

from firmware.art import icons
from firmware.screens import flourishes, parts, sprites
from firmware.screens.animation import Act
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, Figure, Spot, around
from firmware.screens.driving import CAR
from firmware.screens.flourishes import arch, between

_FLIGHT_SECONDS, _SKID_SECONDS, _SLAM_SECONDS = 0.9, 0.85, 0.3


def burst(begins: float, victim: Figure) -> Act:
    return flourishes.sparks(begins, victim.middle, victim.size // 2 + 2, reach=16)


def spin_off(begins: float, victim: Figure, still: Canvas) -> list[Act]:
    """The victim's shape only shakes, since it says who must go back. Its car flies out from behind it."""
    x, y = victim.middle

    def fly(canvas: Canvas, time: float) -> None:
        share = time / _FLIGHT_SECONDS
        spot = between(x + 8, WIDTH + 14, share), between(y, max(y, HEIGHT - 28), share) - round(5 * arch(share))
        flourishes.draw_outlined(canvas, flourishes.turned(sprites.dots(CAR), 2 * share), spot)

    return [Act(begins, _FLIGHT_SECONDS, fly), flourishes.shake(begins, still, victim)]


def spin_home(begins: float, still: Canvas) -> list[Act]:
    """For a row that ends with a car or an arrow, and the garage. A car's number stays behind to be read."""
    *_, car, garage = still.figures
    door = garage.middle[0], garage.top + garage.size * 3 // 4
    forms = sprites.sprite(icons.CAR, car.size), sprites.silhouette(icons.CAR, car.size)
    number = parts.art_of(car.symbol)._replace(layers=(), label_ink=True)

    def skid(canvas: Canvas, time: float) -> None:
        share = time / _SKID_SECONDS
        size = between(car.size - 3, car.size // 4, share**3)
        spot = between(car.middle[0] + 2, door[0], share**1.5), between(car.middle[1], door[1], share**3)
        flourishes.rub_out(canvas, car)
        for x in range(car.left + 6, spot[0] - 8, 11):
            _draw_smoke(canvas, (x, door[1] + 6), min((spot[0] - x) / 45, 1))
        sprite, solid = (flourishes.turned(form.resize((size, size)), 2 * share) for form in forms)
        flourishes.draw_outlined(canvas, sprite, spot, solid)
        if number.label:
            digit = sprites.sprite(number, car.size)
            flourishes.draw_outlined(canvas, digit, car.middle, sprites.widened(digit))

    slam = flourishes.bounce(begins + _SKID_SECONDS, _SLAM_SECONDS, garage, height=3, times=1)
    return [Act(begins, _SKID_SECONDS, skid, in_front=True), slam]


def _draw_smoke(canvas: Canvas, spot: Spot, age: float) -> None:
    """A ring that grows as it rises."""
    size, middle = 3 + 2 * int(2.9 * age), (spot[0], spot[1] - round(4 * age))
    canvas.disc(around(middle, size))
    canvas.disc(around(middle, size - 2), ink=False)
