"""The inks for paper. Colour never stands alone: each seat's ink comes with its shape."""

INK = "#1d2129"
PAPER = "#ffffff"
ROAD = "#59606c"
GREY = "#aab0ba"
MIST = "#f0f2f5"
GRASS = "#eaf5df"
GOLD = "#ffc928"
ORANGE = "#ff9a3c"
MARK_INKS = {"warp": "#8fe3f0", "double": "#f7bfe1"}
SEAT_INKS = {"red": "#e03131", "yellow": "#ffd21f", "green": "#37b24d", "blue": "#1f62d0"}
SEAT_INKS |= {"black": "#33363d", "orange": "#f77f17", "purple": "#8b3fc9", "white": "#fbfbf8"}


def tint(ink: str, strength: float = 0.25) -> str:
    """The ink thinned with white."""
    return "#" + bytes(round(255 - (255 - level) * strength) for level in bytes.fromhex(ink[1:])).hex()
