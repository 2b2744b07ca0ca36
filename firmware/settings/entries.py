"""Checks each statement of a settings file by itself, and collects the values that it sets."""

import logging
import re
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from firmware.errors import is_a_bug
from firmware.settings.kinds import BadValue
from firmware.settings.sections import Place, find_kind, is_section, list_keys
from firmware.settings.spelling import normalise, quote
from firmware.settings.syntax import Assignment, Heading, Unreadable, split_statements
from firmware.textfile import TextError

MOST_MISTAKES = 100  # with more it is some other kind of file, and the box has a game to start
_log = logging.getLogger(__name__)
_ABOUT_WIFI = r"pas+w|pass|psk|wi.?fi|wlan|wireless|network"
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""  # as `quote` writes it
_WITHDRAWN = {("board",), ("board", "sensor"), ("board", "address"), ("board", "switches")}
_SENSOR_WARNING = (
    "sensor does nothing: the sensing board was withdrawn, because a child could swallow its magnets. "
    "Take the magnets off the pawns, and delete this line"
)


class Entries:
    """What a text sets, and what is wrong with its lines. A wrong heading is not blamed again on the keys below it."""

    def __init__(self, text: str) -> None:
        self.values: dict[Place, Any] = {}
        self.lines: dict[Place, int] = {}  # where each key is set, even to a value that it cannot take
        self.mistakes: list[TextError] = []
        self.warnings: list[TextError] = []  # lines that do nothing, and do not stop the others from applying
        self._under_bad_heading = False
        self._section_line = 1  # of the last heading that was right
        for statement in split_statements(text):
            try:
                self._add(statement)
            except TextError as error:
                mistake = _without_what_was_typed(error) if self._may_hold_password(text, error) else error
                if len(self.mistakes) == MOST_MISTAKES:
                    self.mistakes.append(TextError("there are too many mistakes to list more", mistake.line))
                    break
                if str(mistake) not in map(str, self.mistakes):  # each key of an inline table can give the same one
                    self.mistakes.append(mistake)

    def _add(self, statement: Heading | Assignment | Unreadable) -> None:
        match statement:
            case Unreadable(mistake, is_heading):
                self._under_bad_heading |= is_heading
                raise mistake
            case Heading(line, path):
                self._under_bad_heading = not _is_heading(path)
                _check_heading(path, line)
                self._section_line = line
            case Assignment(line, ("board", "sensor")):
                self.warnings.append(TextError(_SENSOR_WARNING, line))
            case Assignment(_, path) if path in _WITHDRAWN:
                pass
            case Assignment() if self._under_bad_heading:
                _check_in_any_section(statement)
            case Assignment(line, path, value) if value == {}:
                _check_heading(path, line)
            case Assignment():
                self._set(statement)

    def _may_hold_password(self, text: str, mistake: TextError) -> bool:
        """Mistakes reach the panel and the log. The password may be under a mistyped key or heading, or none."""
        section = [line.partition("#")[0] for line in text.split("\n")[self._section_line - 1 : mistake.line]]
        is_only_a_heading = re.fullmatch(r"\[[\w.-]*\]", section[-1].strip())
        return not is_only_a_heading and bool(re.search(_ABOUT_WIFI, normalise(section)))

    def _set(self, assignment: Assignment) -> None:
        line, path, _ = assignment
        section, key = _name_section(path[:-1]), path[-1]
        if section:
            _check_heading(path[:-1], line)
        if key not in list_keys(section):
            raise TextError(_load_hints().explain_key(section, key), line)
        if (section, key) in self.lines:
            raise TextError(f"{key} is already set on line {self.lines[section, key]}", line)
        self.lines[section, key] = line
        self.values[section, key] = _read_value(section, assignment)


def _without_what_was_typed(mistake: TextError) -> TextError:
    return TextError(re.sub(_QUOTED, "'...'", mistake.reason, count=1), mistake.line)


def _load_hints() -> ModuleType:
    from firmware.settings import hints  # imports the engine, which only a file with a mistake must wait for

    return hints


def _name_section(path: Sequence[str]) -> str:
    name = ".".join(path)
    return name.replace("_", "-") if name.startswith("rules.") else name


def _is_heading(path: Sequence[str]) -> bool:
    return path in (("rules",), ("board",)) or is_section(_name_section(path))


def _check_heading(path: Sequence[str], line: int) -> None:
    if not _is_heading(path):
        raise TextError(_load_hints().explain_section(_name_section(path)), line)


def _read_value(section: str, assignment: Assignment) -> Any:
    line, (*_, key), value = assignment
    kind = find_kind(section, key)
    try:
        return kind.read(value)
    except BadValue as advice:
        typed = value if isinstance(value, str) else normalise(value)
        raise TextError(f"{key} cannot be {quote(typed)}: use {str(advice) or kind.takes}", line) from None
    except ValueError as error:  # the engine's errors are ValueErrors
        if is_a_bug(error):  # the box still starts, with its last good settings
            _log.exception("%s could not be read", key)
        raise TextError(str(error), line) from None


def _check_in_any_section(assignment: Assignment) -> None:
    """A key whose section is not known is wrong if it is misspelt, or would be wrong in every section that has it."""
    hints, key, mistakes = _load_hints(), assignment.path[-1], []
    for section in hints.find_sections_with(key):
        try:
            _read_value(section, assignment)
        except TextError as mistake:
            mistakes.append(mistake)
        else:
            return
    if mistakes:
        raise mistakes[0]
    if hints.is_misspelt_key(_name_section(assignment.path[:-1]), key):
        raise TextError(hints.explain_key("", key), assignment.line)
