"""The menu's questions about the box itself. The table tries each choice out while it shows."""

from firmware.match.commands import Prefer
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Asking, Story
from firmware.table.question import Context, Dialog, Entry, Question, pick, with_first

_BRIGHTEST_FIRST = (2, 1, 0)


def turn_map(context: Context) -> Dialog[Prefer]:
    view = Asking(Story(message("map.title"), icon="again", lines=(message("map.like-yours"),)), context.match.pieces)
    turns = context.saved.preferences.turns
    choices = tuple(Choice(Prefer(turns=(turns + more) % 4), view) for more in range(4))
    chosen: Prefer = yield Question(Scene("turn-map", choices))
    return chosen


def sound(context: Context) -> Dialog[Prefer]:
    ways = ("on", "off", "tunes") if context.can_speak else ("on", "off")
    entries = [
        Entry(Prefer(sound=way), "mute" if way == "off" else "sound", message(f"sound.{way}"))
        for way in with_first(context.saved.preferences.sound, ways)
    ]
    chosen: Prefer = yield pick("sound", message("menu.sound"), entries)
    return chosen


def brightness(context: Context) -> Dialog[Prefer]:
    levels = with_first(context.saved.preferences.brightness, _BRIGHTEST_FIRST)
    entries = [Entry(Prefer(brightness=level), "sun", message(f"brightness.{level}")) for level in levels]
    chosen: Prefer = yield pick("brightness", message("menu.brightness"), entries)
    return chosen
