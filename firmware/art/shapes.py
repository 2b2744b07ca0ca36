"""The pictures shared by the panel and the printed pieces: each colour's shape, the signs and the die's faces."""

from engine.deck import LIMITS, UNKNOWN
from firmware.art.vector import Art, Layer, Point, arc, art, box, curve, cut, disc, polygon, star, stroke, turned

SEATS = {
    "red": art(Layer((*curve(27, 31, 27, 135, 330), *curve(73, 31, 27, 210, 405), (50, 98)))),
    "yellow": art(star(5, 54, 26, y=55)),
    "green": art(polygon(50, 0, 102, 96, -2, 96)),
    "blue": art(box(8, 8, 92, 92)),
}


def _start(colour: str, scale: float, drop: float) -> Art:
    """A disc with the colour's shape cut out of it, `drop` below its middle. A pawn is the bare shape."""
    (shape,) = turned(SEATS[colour], 0, scale).layers
    return art(disc(50, 50, 50), cut(Layer(tuple((x, y + drop) for x, y in shape.points))))


STARTS = {
    "red": _start("red", 0.66, 4),
    "yellow": _start("yellow", 0.76, -4),
    "green": _start("green", 0.64, -9),
    "blue": _start("blue", 0.6, 0),
}


def _road_works(spaces: int) -> Art:
    """A barrier with one stripe for each space lost."""
    left = 50 - 12.5 * spaces
    stripes = (cut(stroke(left + 25 * n + 6, 30, left + 25 * n + 19, 6, 9)) for n in range(spaces))
    rails = box(left, 2, 100 - left, 8), box(left, 28, 100 - left, 34)
    return art(box(left, 2, 100 - left, 34), *stripes, *rails, label=f"-{spaces}", label_y=72)


_BARREL = art(
    box(18, 4, 82, 96),
    box(12, 0, 88, 10),
    box(12, 90, 88, 100),
    cut(box(18, 15, 82, 20)),
    cut(box(18, 80, 82, 85)),
    cut(disc(50, 58, 15)),
    cut(polygon(50, 26, 63, 51, 37, 51)),
)
_TOW_TRUCK = art(
    polygon(22, 56, 58, 56, 58, 30, 84, 30, 92, 52, 100, 56, 100, 80, 22, 80),
    cut(polygon(66, 38, 79, 38, 84, 52, 66, 52)),
    stroke(48, 58, 8, 10, 11),
    box(4, 10, 11, 46),
    polygon(4, 42, 20, 42, 20, 34, 24, 48, 4, 52),
    *(layer for x in (40, 82) for layer in (cut(disc(x, 82, 18)), disc(x, 82, 14), cut(disc(x, 82, 5)))),
)
_SPANNER = art(stroke(16, 84, 66, 34, 20), disc(16, 84, 14), disc(70, 30, 29), cut(stroke(68, 32, 100, 0, 24)))

SIGNS = {
    **{sign: art(disc(50, 50, 50), cut(disc(50, 50, 38)), label=sign[-1]) for sign in LIMITS},
    "oil": _BARREL,
    "mater": _TOW_TRUCK,
    "works2": _road_works(2),
    "works4": _road_works(4),
    "guido": _SPANNER,
    UNKNOWN: art(box(8, 0, 92, 100), cut(box(15, 7, 85, 93)), label="?"),
}

_CUBE = Layer(
    curve(86, 86, 14, 0, 90) + curve(14, 86, 14, 90, 180) + curve(14, 14, 14, 180, 270) + curve(86, 14, 14, 270, 360)
)
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}  # places in a 3 by 3 grid


def pips(face: str) -> list[Point]:
    """Their middles. A face that is no number has none."""
    return [(23 + 27 * (int(n) % 3), 23 + 27 * (int(n) // 3)) for n in _PIPS.get(face, "")]


FACES = {face: art(_CUBE, *(cut(disc(x, y, 11)) for x, y in pips(face))) for face in _PIPS} | {
    "flag": art(_CUBE, cut(box(22, 14, 33, 88)), cut(polygon(30, 14, 86, 36, 30, 58))),
    "red-1": art(_CUBE, cut(box(9, 9, 91, 91)), disc(50, 50, 24)),  # inverted, since the panel has no red
}
PAINTS = {  # for a panel that has no colours: a dark disc, a light one, an orange and grapes
    "black": art(disc(50, 50, 48), cut(disc(50, 50, 42))),
    "white": art(disc(50, 50, 48)),
    "orange": art(disc(50, 60, 40), cut(arc(50, 60, 31, 25, 170, 235)), polygon(48, 17, 58, 2, 86, 0, 72, 16)),
    "purple": art(
        stroke(50, 20, 60, 0, 7),
        *(disc(x, y, 13) for y, row in ((32, (22, 50, 78)), (59, (36, 64)), (86, (50,))) for x in row),
    ),
}
