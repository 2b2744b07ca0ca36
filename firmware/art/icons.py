"""A picture for each instruction and menu item, for those who cannot read yet."""

from firmware.art.shapes import FACES, SIGNS
from firmware.art.vector import Art, arc, art, box, cut, disc, line, polygon, star, stroke, turned

MOVE = art(polygon(0, 36, 52, 36, 52, 8, 100, 50, 52, 92, 52, 64, 0, 64))
BACK = turned(MOVE, 180)
_GARAGE = (polygon(50, 0, 100, 40, 90, 40, 90, 100, 10, 100, 10, 40, 0, 40),)
GARAGE = art(*_GARAGE, cut(box(30, 52, 70, 100)))
OUT = art(polygon(50, 0, 92, 42, 64, 42, 64, 76, 36, 76, 36, 42, 8, 42), box(0, 86, 100, 100))
BUMP = art(star(9, 54, 32))
HOP = art(arc(44, 62, 44, 31, 180, 360), polygon(62, 58, 102, 58, 82, 90), box(30, 66, 54, 90))
LANE = art(
    box(0, 0, 10, 100),
    box(10, 0, 100, 66),
    *(cut(box(14 + 20 * x, 4 + 19 * y, 34 + 20 * x, 23 + 19 * y)) for x in range(4) for y in range(3) if (x + y) % 2),
)
STOP = art(disc(50, 50, 50), cut(box(16, 40, 84, 60)))
AGAIN = art(arc(48, 54, 44, 28, 20, 310), polygon(54, 44, 98, 44, 92, 0))
UNDO = art(arc(60, 62, 38, 22, -90, 90), box(30, 24, 61, 40), box(24, 84, 61, 100), polygon(0, 32, 36, 2, 36, 62))
NEXT = art(  # a finger that picks: any arrow would mean "drive"
    *line(17, 39, 8.5, 39, 60), *line(15, 58, 42, 58, 60), *line(15, 72, 46, 72, 60), *line(15, 85, 52, 85, 70),
    *line(17, 13, 56, 38, 84), polygon(31, 52, 92, 56, 92, 74, 82, 100, 40, 100, 31, 86),
)  # fmt: skip
YES = art(polygon(0, 56, 15, 41, 36, 62, 85, 10, 100, 25, 36, 92))
NO = art(stroke(10, 10, 90, 90, 20), stroke(10, 90, 90, 10, 20))
NEW = art(box(40, 4, 60, 96), box(4, 40, 96, 60))
POP = art(arc(50, 72, 40, 0, 180, 360), cut(arc(50, 72, 31, 24, 200, 255)), box(0, 78, 100, 98), box(45, 0, 55, 22),
          stroke(10, 12, 24, 28, 10), stroke(90, 12, 76, 28, 10))  # fmt: skip
PERSON = art(disc(50, 25, 24), arc(50, 100, 44, 0, 180, 360))
ROBOT = art(box(10, 28, 90, 100), box(0, 50, 100, 76), box(45, 8, 55, 30), disc(50, 10, 10),
            cut(box(24, 44, 42, 62)), cut(box(58, 44, 76, 62)), cut(box(28, 76, 72, 86)))  # fmt: skip
CAR = art(
    polygon(0, 48, 18, 44, 30, 20, 64, 20, 78, 44, 100, 50, 100, 72, 0, 72),
    cut(polygon(35, 28, 60, 28, 68, 44, 27, 44)),
    *(layer for x in (24, 76) for layer in (cut(disc(x, 72, 18)), disc(x, 72, 13))),
)
CUP = art(arc(20, 26, 20, 12, 90, 270), arc(80, 26, 20, 12, -90, 90), box(20, 0, 80, 32), arc(50, 30, 30, 0, 0, 180),
          box(43, 56, 57, 86), box(24, 84, 76, 100))  # fmt: skip
BOARD = art(*(disc(11 + 26 * x, 11 + 26 * y, 10) for x in range(4) for y in range(4) if {x, y} & {0, 3}))
CARDS = art(box(30, 0, 94, 76), cut(box(0, 14, 78, 100)), box(6, 20, 72, 100), cut(disc(39, 60, 17)))
LIST = art(*(box(left, y, right, y + 16) for y in (8, 42, 76) for left, right in ((0, 16), (28, 100))))
_HORN = polygon(0, 34, 20, 34, 48, 8, 48, 92, 20, 66, 0, 66)
SOUND = art(_HORN, arc(48, 50, 26, 17, -50, 50), arc(48, 50, 50, 41, -50, 50))
MUTE = art(_HORN, stroke(62, 32, 98, 68, 11), stroke(62, 68, 98, 32, 11))
SUN = art(star(8, 52, 28), cut(disc(50, 50, 29)), disc(50, 50, 22))
MOON = art(disc(50, 50, 50), cut(disc(72, 34, 42)))
POWER = art(arc(50, 56, 44, 30, -55, 235), box(43, 0, 57, 54))
LEAVE = art(box(0, 0, 54, 100), cut(box(11, 11, 43, 89)), cut(box(40, 28, 56, 72)),
            polygon(26, 42, 70, 42, 70, 24, 100, 50, 70, 76, 70, 58, 26, 58))  # fmt: skip
PHONE = art(box(22, 0, 78, 100), cut(box(29, 10, 71, 78)), cut(disc(50, 89, 5)))
WARNING = art(polygon(50, 0, 102, 96, -2, 96), cut(box(44, 32, 56, 66)), cut(box(44, 74, 56, 86)))
FIX = SIGNS["guido"]
DIE = FACES["5"]
CHILD = art(disc(50, 48, 22), arc(50, 100, 30, 0, 180, 360), stroke(28, 84, 8, 58, 11), stroke(72, 84, 92, 58, 11))
BOLT = art(polygon(62, 0, 14, 58, 44, 58, 34, 100, 86, 38, 54, 38))
BULB = art(disc(50, 36, 36), box(32, 60, 68, 78), box(32, 84, 68, 100), cut(arc(50, 36, 25, 16, 180, 270)))
CLOCK = art(disc(50, 50, 50), cut(disc(50, 50, 40)), box(45, 20, 55, 55), box(45, 45, 76, 55))
GLOBE = art(disc(50, 50, 50), cut(disc(50, 50, 43)), arc(80, 50, 55, 48, 124, 236), arc(20, 50, 55, 48, -56, 56),
            box(8, 31, 92, 37.5), box(8, 62.5, 92, 69))  # fmt: skip
LENS = art(disc(40, 40, 40), cut(disc(40, 40, 29)), stroke(66, 66, 93, 93, 18),
           polygon(21, 42, 28, 35, 36, 43, 52, 25, 59, 32, 36, 58))  # fmt: skip
DOT = art(disc(50, 50, 40))
PRINTER = art(box(24, 0, 76, 26), box(0, 32, 100, 76), cut(box(16, 56, 84, 80)), box(24, 62, 76, 100),
              cut(box(32, 72, 68, 78)), cut(box(32, 86, 68, 92)))  # fmt: skip
QUERY = art(arc(50, 30, 30, 14, 180, 450), box(42, 44, 58, 72), box(41, 82, 59, 100))
WARP = art(arc(50, 48, 48, 36, 180, 360), arc(60, 48, 38, 26, 0, 180), arc(46, 48, 24, 12, 180, 360), disc(60, 49, 10),
           arc(52, 48, 50, 38, 115, 180))  # fmt: skip
DOUBLE = art(box(0, 0, 58, 58), cut(disc(20, 20, 10)), cut(box(34, 34, 100, 100)), box(42, 42, 100, 100),
             cut(disc(71, 71, 11)))  # fmt: skip
PAINTS = art(disc(50, 50, 50), *(cut(disc(x, y, 10)) for x, y in ((24, 52), (36, 26), (64, 26))), cut(disc(76, 74, 22)))
CROSS = art(
    *(disc(10 + 20 * x, 10 + 20 * y, 8.5) for x in range(5) for y in range(5) if 2 in (x, y)),
    *(box(x, y, x + 26, y + 26) for x in (3, 71) for y in (3, 71)),
)
_STICKERED = (
    polygon(0, 52, 4, 44, 18, 40, 26, 10, 34, 4, 66, 4, 74, 10, 82, 40, 96, 44, 100, 52, 100, 82, 0, 82),
    *(layer for x in (19, 81) for layer in (cut(disc(x, 82, 19)), disc(x, 82, 15), cut(disc(x, 82, 5)))),
)


def numbered_car(number: str) -> Art:
    return Art(_STICKERED, number, label_y=42, label_ink=False)


def lettered_board(letter: str) -> Art:
    return BOARD._replace(label=letter)


def back_by(spaces: str) -> Art:
    """A number over an arrow that points back."""
    return art(polygon(0, 79, 34, 58, 34, 70, 100, 70, 100, 88, 34, 88, 34, 100), label=spaces, label_y=27)
