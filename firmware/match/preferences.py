"""The family's preferences, which are chosen in the menu and kept in the save.

To add one, add a field to `Preferences` that is annotated with `InMenu`. Then give each catalogue the words
`menu.NAME`, and `NAME.VALUE` for each of its values, where True is `on` and False is `off`. It is then offered,
spoken and saved. Read it from `frame.preferences` in an output, or from `context.preferences` in a dialog.
"""

from collections.abc import Hashable
from typing import Annotated, Literal, NamedTuple, get_type_hints

from firmware.message import ENGLISH, Message, message
from firmware.pace import PACES
from firmware.symbols import Icon, Symbol, repeated

QUIETEST, MIDDLE, LOUDEST = 1, 3, 5  # the steps of the volume

SoundPart = Literal["voice", "speaker", "buzzer", "passive buzzer", "active buzzer"]


class Value(NamedTuple):
    """One value that the menu offers."""

    value: Hashable
    icon: Icon | None = None  # if it has its own
    row: tuple[Symbol, ...] = ()  # pictures that say what the label says
    label: Message | None = None  # if that is not NAME.VALUE
    needs: SoundPart | None = None  # it is offered only on a box that has this

    def label_for(self, preference: str) -> Message:
        word = ("on" if self.value else "off") if isinstance(self.value, bool) else self.value
        return self.label or message(f"{preference}.{word}")


class InMenu(NamedTuple):
    """How the menu offers a preference. Its present value comes first."""

    icon: Icon
    values: tuple[Value, ...]
    is_heard: bool = False  # it is a scale that is judged by ear: each step is heard in turn, even on a muted box
    group: Literal["sound", "play"] | None = None  # within the menu's Settings
    listed_with: str | None = None  # it has no item of its own: its other values follow those of that preference


ON_OR_OFF = (Value(True), Value(False, "no"))
_SOUNDS = (Value("on"), Value("off", "mute"), Value("tunes", needs="voice"))
_VOLUMES = tuple(
    Value(step, row=repeated("dot", step), label=message("volume.level", step=step), needs="speaker")
    for step in range(QUIETEST, LOUDEST + 1)  # rising, so that no press makes it more than one step louder
)
_BUZZER_VOLUMES = (
    Value("loud", row=repeated("dot", 3), needs="buzzer"),
    Value("quiet", row=repeated("dot", 1), needs="passive buzzer"),
    Value("short", row=repeated("dot", 1), needs="active buzzer"),
)
_PACES = tuple(Value(pace, row=repeated("bolt", bolts)) for bolts, pace in enumerate(PACES, 1))


class Preferences(NamedTuple):
    """The menu lists them in this order. The names are in the save."""

    sound: Annotated[str, InMenu("sound", _SOUNDS, group="sound")] = "on"
    volume: Annotated[int, InMenu("sound", _VOLUMES, is_heard=True, group="sound")] = MIDDLE
    buzzer: Annotated[str, InMenu("sound", _BUZZER_VOLUMES, is_heard=True, group="sound")] = "loud"
    commentary: Annotated[bool, InMenu("cup", ON_OR_OFF, listed_with="sound")] = True
    pace: Annotated[str | None, InMenu("clock", _PACES, group="play")] = None  # None leaves it to the settings
    hints: Annotated[bool, InMenu("bulb", ON_OR_OFF, group="play")] = False  # points out the hard robot's move
    brightness: Annotated[int, InMenu("sun", (Value(2), Value(1), Value(0)))] = 2
    language: str = ENGLISH  # has its own dialog, which lists the catalogues
    turns: int = 0  # quarter turns of the map; has its own dialog, which shows the map
    page: bool = False  # the menu has turned the web page on; has its own dialog, which only a grown-up gets through
    three_buttons: bool = False  # NEXT or UNDO has been pressed on this box
    panel_chip: str | None = None  # for `driver = "auto"`. The box asks for it, and for the next on the card image
    hears_speaker: bool | None = None


IN_MENU: dict[str, InMenu] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Preferences, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
