"""The menu's questions about the preferences."""

from collections.abc import Iterator

from firmware.controller.context import Context
from firmware.controller.lists import Entry, as_choices, pick, with_first
from firmware.controller.question import Dialog, Question, Speaking, ask
from firmware.match.commands import SetPreference
from firmware.match.preferences import IN_MENU, SoundPart, Value
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.sounds import Sounds
from firmware.scene.views import WholeMap


def values_offered(context: Context, name: str) -> list[Value]:
    fitted = _sound_parts(context)
    values = [value for value in IN_MENU[name].values if value.needs is None or value.needs in fitted]
    return values[: context.settings.speech.max_volume] if name == "volume" else values


def _sound_parts(context: Context) -> list[SoundPart]:
    parts: list[SoundPart] = ["voice"] if context.can_speak else []
    if context.has_speaker:
        parts.append("speaker")
    if (pins := context.settings.pins).buzzer is not None:
        parts += ["buzzer", "active buzzer" if pins.active_buzzer else "passive buzzer"]
    return parts


def choose_preference(context: Context, name: str) -> Dialog[SetPreference]:
    """For any preference that is declared with `InMenu`."""
    declared, title, present = IN_MENU[name], message(f"menu.{name}"), getattr(context.preferences, name)
    values = [value for value in declared.values if value in values_offered(context, name) or value.value == present]
    entries = [_entry(name, value) for value in values] + list(_listed_with(context, name))
    at = next((index for index, value in enumerate(values) if value.value == present), 0)
    if declared.is_heard:
        sample: Sounds = ("sample",) if values[0].needs == "buzzer" else ("step",)
        scale = Scene(name, as_choices(title, entries[at:] + entries[:at]), sounds=sample)
        return ask(Question(scale, speaking=Speaking.AS_A_SAMPLE))
    return ask(pick(name, title, with_first(entries[at], entries)))


def _listed_with(context: Context, name: str) -> Iterator[Entry]:
    for other in (other for other, declared in IN_MENU.items() if declared.listed_with == name):
        for value in values_offered(context, other):
            if value.value != getattr(context.preferences, other):
                yield _entry(other, value)._replace(note=message(f"menu.{other}"))


def _entry(name: str, value: Value) -> Entry:
    icon = value.icon or IN_MENU[name].icon
    return Entry(SetPreference(name, value.value), icon, value.label_for(name), row=value.row)


def choose_language(context: Context) -> Dialog[SetPreference]:
    """Every choice has the same message, as each is shown and spoken in the language that it would choose."""
    present, languages = context.preferences.language, context.equipment.languages
    codes = with_first(present, languages) if present in languages else languages
    entries = [Entry(SetPreference("language", code), "globe", message("language.name")) for code in codes]
    return ask(pick("language", message("menu.language"), entries))


def turn_map(context: Context) -> Dialog[SetPreference]:
    view = WholeMap(message("map.title"), "again", message("map.like-yours"), asking=True)
    turns = context.preferences.turns
    choices = tuple(
        Choice(SetPreference("turns", (turns + more) % 4), view, (message(f"say.map-{more}"),)) for more in range(4)
    )
    return ask(Question(Scene("turn-map", choices, (message("menu.turn-map"),))))
