"""The menu's questions about the box itself."""

from firmware.controller.pace import PACES
from firmware.controller.question import Context, Dialog, Entry, Question, listed, pick, with_first
from firmware.match.commands import Prefer
from firmware.match.saved import LOUDEST
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import MapQuestion, Story
from firmware.symbols import repeated

_BRIGHTEST_FIRST = (2, 1, 0)


def turn_map(context: Context) -> Dialog[Prefer]:
    view = MapQuestion(
        Story(message("map.title"), icon="again", lines=(message("map.like-yours"),)), context.match.pieces
    )
    turns = context.saved.preferences.turns
    choices = tuple(Choice(Prefer(turns=(turns + more) % 4), view, (message(f"say.map-{more}"),)) for more in range(4))
    chosen: Prefer = yield Question(Scene("turn-map", choices, (message("menu.turn-map"),)))
    return chosen


def language(context: Context) -> Dialog[Prefer]:
    """The choices are the same messages: each is shown and spoken in the language that it would choose."""
    present = context.saved.preferences.language
    codes = with_first(present, context.languages) if present in context.languages else context.languages
    entries = [Entry(Prefer(language=code), "globe", message("language.name")) for code in codes]
    chosen: Prefer = yield pick("language", message("menu.language"), entries)
    return chosen


def sound(context: Context) -> Dialog[Prefer]:
    ways = ("on", "off", "tunes") if context.can_speak else ("on", "off")
    entries = [
        Entry(Prefer(sound=way), "mute" if way == "off" else "sound", message(f"sound.{way}"))
        for way in with_first(context.saved.preferences.sound, ways)
    ]
    chosen: Prefer = yield pick("sound", message("menu.sound"), entries)
    return chosen


def volume(context: Context) -> Dialog[Prefer]:
    """Each step is quieter than the last, and is heard as it shows. After the quietest comes the loudest."""
    present = context.saved.preferences.volume
    levels = [(present - 1 - step) % LOUDEST + 1 for step in range(LOUDEST)]
    entries = [
        Entry(Prefer(volume=level), "sound", message("volume.level", step=level), row=repeated("dot", level))
        for level in levels
    ]
    chosen: Prefer = yield Question(Scene("volume", listed(message("menu.volume"), entries)), is_never_muted=True)
    return chosen


def brightness(context: Context) -> Dialog[Prefer]:
    levels = with_first(context.saved.preferences.brightness, _BRIGHTEST_FIRST)
    entries = [Entry(Prefer(brightness=level), "sun", message(f"brightness.{level}")) for level in levels]
    chosen: Prefer = yield pick("brightness", message("menu.brightness"), entries)
    return chosen


def pace(context: Context) -> Dialog[Prefer]:
    bolts = {name: count for count, name in enumerate(PACES, 1)}
    entries = [
        Entry(Prefer(pace=name), "clock", message(f"pace.{name}"), row=repeated("bolt", bolts[name]))
        for name in with_first(context.pace_name, PACES)
    ]
    chosen: Prefer = yield pick("pace", message("menu.pace"), entries)
    return chosen


def hints(context: Context) -> Dialog[Prefer]:
    on, off = (
        Entry(Prefer(hints=True), "bulb", message("hints.on")),
        Entry(Prefer(hints=False), "no", message("hints.off")),
    )
    chosen: Prefer = yield pick(
        "hints", message("menu.hints"), [on, off] if context.saved.preferences.hints else [off, on]
    )
    return chosen
