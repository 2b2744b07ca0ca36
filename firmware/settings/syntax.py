"""Splits a settings file into statements that know their line.

`tomllib` gives no line numbers, stops at the first mistake and forgives nothing, so it is given one statement at a
time. A value that it refuses has its quotes and spaces corrected, and is offered again.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from firmware.settings.spelling import DOUBLE_QUOTES, QUOTES, SINGLE_QUOTES, drop_invisible, normalise, quote, trim
from firmware.textfile import TextError

_LONGEST_VALUE = 4000
_DEEPEST_NESTING = 4
_FREE_TEXT = (("wifi", "name"), ("wifi", "password"))

_COMMENT = r"#[^\n]*"
_LONG_STRING = r'"{3}(?:\\.|[^\\])*?"{3,5}' + r"|'{3}.*?'{3,5}"
_TOML_STRING = rf"""{_LONG_STRING}|"(?:\\[^\n]|[^"\\\n])*+"|'[^'\n]*+'"""
_TYPED_STRING = (  # with straight or curly quotes
    rf"{_LONG_STRING}|[{DOUBLE_QUOTES}](?:\\[^\n]|[^{DOUBLE_QUOTES}\\\n])*+[{DOUBLE_QUOTES}]"
    rf"|[{SINGLE_QUOTES}][^{SINGLE_QUOTES}\n]*+[{SINGLE_QUOTES}]"
)
_UNQUOTED_WORDS = rf"[^\s{QUOTES}\[\]{{}},=][^\n{QUOTES}\[\]{{}},=]*"
_LIST = rf"\[(?:{_TOML_STRING}|{_COMMENT}|[^\[\]=])*+\]"
_UNCLOSED_LIST = r"\[.*?(?=\n[^\S\n]*\[|\n[^#\n=]*=|\Z)"  # taken to run up to the next heading or key
# A statement ends with its line, unless a list or a long string in its value carries on.
_STATEMENT = rf"(?s)[^#=\n]*(?:=(?:{_TOML_STRING}|{_COMMENT}|{_LIST}|{_UNCLOSED_LIST}|[^\n])*+|{_COMMENT})?\n?"
_MEANT_AS_HEADING = r"\[.*|[({]?[\w.-]+[\])}]?\s*(#.*)?"


class Heading(NamedTuple):
    line: int
    path: tuple[str, ...]  # [rules.trouble] is ("rules", "trouble")


class Assignment(NamedTuple):
    line: int
    path: tuple[str, ...]  # the section's path, and then the key
    value: Any


class Unreadable(NamedTuple):
    mistake: TextError
    is_heading: bool  # if so, the section of the keys below it is not known


def split_statements(text: str) -> Iterator[Heading | Assignment | Unreadable]:
    """Gives an assignment for each key of an inline table, and a whole path for a dotted key."""
    section: tuple[str, ...] = ()
    line = 1
    for source in re.findall(_STATEMENT, text):
        statement = trim(source)
        try:
            if statement.startswith("["):
                section = _parse_heading(statement, line)
                yield Heading(line, section)
            elif statement and not statement.startswith("#"):
                yield from _parse_assignment(statement, section, line)
        except TextError as mistake:
            yield Unreadable(mistake, is_heading=bool(re.fullmatch(_MEANT_AS_HEADING, statement)))
        line += source.count("\n")


def _parse_heading(statement: str, line: int) -> tuple[str, ...]:
    name, bracket, rest = statement[1:].partition("#")[0].partition("]")
    if not bracket:
        raise TextError("a bracket is not closed", line)
    if trim(rest) or "[" in name:
        raise TextError("a section's name stands alone on its line, in one pair of brackets, as in [table]", line)
    return _parse_path(name)


def _parse_assignment(statement: str, section: tuple[str, ...], line: int) -> Iterator[Assignment]:
    key, equals, value = statement.partition("=")
    if not (key and equals) or "#" in key:
        raise TextError(f"{quote(statement.partition('#')[0])} is not key = value, a [section] or a # comment", line)
    path, value = section + _parse_path(key), trim(value)
    if path in _FREE_TEXT and not value.startswith(tuple(QUOTES)):
        return iter([Assignment(line, path, _take_as_typed(value, line))])
    return _flatten(Assignment(line, path, _parse_value(value, line)))


def _take_as_typed(value: str, line: int) -> str:
    """Such as 0123 or TRUE, which must not become a number or a switch."""
    if not value or "#" in value or "\n" in value:  # nobody can tell whether the # begins a comment
        raise TextError("put the value between quotation marks", line)
    return value


def _parse_path(dotted: str) -> tuple[str, ...]:
    """Dashes and spaces inside a name become underscores."""
    names = (_load_toml(name) if "\\" in name else name for name in dotted.split("."))
    return tuple("_".join(normalise(name).strip(QUOTES).replace("-", " ").split()) for name in names)


def _flatten(assignment: Assignment) -> Iterator[Assignment]:
    line, path, value = assignment
    if not (isinstance(value, dict) and value):
        yield assignment
    elif len(path) > _DEEPEST_NESTING:
        raise TextError("sections do not go that deep", line)
    else:
        for key, inner in value.items():
            yield from _flatten(Assignment(line, path + _parse_path(key), inner))


def _parse_value(source: str, line: int) -> Any:
    typed = re.sub(rf"(?s)({_TYPED_STRING})|{_COMMENT}", r"\1", drop_invisible(source)).strip()
    if len(typed) > _LONGEST_VALUE:
        raise TextError(f"the value is longer than {_LONGEST_VALUE} characters", line)
    if (value := _load_toml(source)) is not None:
        return value
    if not typed:
        raise TextError("there is no value after the =", line)
    if not re.search(rf"[{QUOTES}\[\]{{}}]", typed):
        number_or_boolean = _load_toml(typed.lower())
        return typed if number_or_boolean is None else number_or_boolean
    _check_closed(typed, line)
    toml = re.sub(rf"(?s){_TYPED_STRING}|{_UNQUOTED_WORDS}|[^\S\n]", lambda match: _correct_token(match[0]), typed)
    for attempt in (toml, f"[{toml}]"):  # a list may lack its brackets
        if (value := _load_toml(attempt)) is not None:
            return value
    raise TextError(f"cannot read {quote(typed)}: check its quotes, commas and brackets", line)


def _check_closed(typed: str, line: int) -> None:
    outside_strings = re.sub(rf"(?s){_TYPED_STRING}", lambda match: "\n" * match[0].count("\n"), typed)
    if open_quote := re.search(f"[{QUOTES}]", outside_strings):
        raise TextError("a quotation mark is not closed", line + outside_strings.count("\n", 0, open_quote.start()))
    if sum(map(outside_strings.count, "[{")) > sum(map(outside_strings.count, "]}")):
        raise TextError("a bracket is not closed", line)


def _correct_token(token: str) -> str:
    """Gives a string straight quotes, puts quotes around bare words, and turns any kind of space into a plain one."""
    if token.isspace():
        return " "
    if token[0] in DOUBLE_QUOTES:
        return f'"{token[1:-1]}"'
    return f"'{token[1:-1]}'" if token[0] in SINGLE_QUOTES else f"'{token.strip()}'"


def _load_toml(value: str) -> Any:
    """What `tomllib` makes of one value, or None if it is not TOML."""
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return None
