"""Splits TOML, as a parent types it, into entries that know their line.

`tomllib` gives no line numbers, stops at the first mistake and forgives nothing. So this module finds each statement,
and `tomllib` reads its value: as it stands if that is valid, or else with its quotes, spaces and letter case mended.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from firmware.textfile import TextError

_DOUBLE = '"\u201c\u201d\u201e'
_SINGLE = "'\u2018\u2019\u201a"
QUOTES = _DOUBLE + _SINGLE
_UNCLOSED = frozenset((*QUOTES, '"' * 3, "'" * 3))
_MARKS = frozenset("[]{},=")
_ENDS = "\n\x85\u2028\u2029"
_DEEPEST = 4
_NUMBER = r"[+-]?(0|[1-9](_?[0-9])*)(\.[0-9](_?[0-9])*)?(e[+-]?[0-9]+)?|0x[0-9a-f](_?[0-9a-f])*|0o[0-7]+|0b[01]+"
_LONGEST_NUMBER = 24
_LONGEST_VALUE = 4000
_UNSEEN = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_INVISIBLE = str.maketrans("", "", _UNSEEN)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2013\u2014\u2212", "-"))
_MAY_RUN_ON = r"""[\[{]|"{3}|'{3}"""
_NEXT_STATEMENT = r"(?m)^(?=[^\S\n]*\[|[^#\n=]*=)|\Z"
_MEANT_AS_HEADING = r"\s*(\[.*|[({]?[\w.-]+[\])}]?\s*(#.*)?)"
_OPEN_BRACKET = "a bracket is not closed"


def _token_pattern(double: str, single: str) -> str:
    return (
        r'''(?s)"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"{3}|'{3}'''
        rf"|[{double}](?:\\[^\n]|[^{double}\\\n])*[{double}]"
        rf"|[{single}][^{single}\n]*[{single}]"
        rf"|#[^\n]*|[^{double}{single}\[\]{{}},=#{_ENDS}]+|."
    )


_TYPED_TOKEN, _TOML_TOKEN = _token_pattern(_DOUBLE, _SINGLE), _token_pattern('"', "'")


class Entry(NamedTuple):
    line: int
    path: tuple[str, ...]  # the table's names, then the key
    value: Any  # an empty dict for a table's heading
    is_heading: bool = False


class Garbled(NamedTuple):
    """A statement that cannot be read."""

    mistake: TextError
    is_heading: bool  # then nothing says which table the keys below it are in


def entries(text: str) -> Iterator[Entry | Garbled]:
    """Every heading and value in order, with dotted keys and inline tables spelled out."""
    table: tuple[str, ...] = ()
    text += "\n"
    start, line = 0, 1
    while start < len(text):
        tokens: list[str] = []
        end = len(text)
        try:
            tokens, end = _statement(text, start, line)
            if tokens[:1] == ["["]:
                table = _heading(line, tokens)
                yield Entry(line, table, {}, is_heading=True)
            elif tokens:
                yield from _assignment(line, table, tokens)
        except TextError as error:
            if not tokens or "\n" in tokens:
                error, end = _recovered(error, line, text, start, end, is_closed=bool(tokens))
            first_line = text[start : text.index("\n", start)]
            yield Garbled(error, bool(re.fullmatch(_MEANT_AS_HEADING, first_line)))
        line += text.count("\n", start, end)
        start = end


def folded(text: str) -> str:
    """A word as it is compared: trimmed, in lower case, and with plain letters and dashes."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text).translate(_DASHES | _INVISIBLE)
    return text.strip().lower()


def trimmed(text: str) -> str:
    """Without the spaces, and the invisible marks that come with pasted text, at its ends."""
    return text.strip().strip(_UNSEEN).strip()


def shown(text: str) -> str:
    """Somebody's text, made short and printable enough to stand in a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _statement(text: str, start: int, line: int) -> tuple[list[str], int]:
    """The tokens of the statement at `start`, and its end.

    Only beyond ASCII can a valid value be taken for a slip. There it is looked for first, and kept whole as one token.
    """
    tokens: list[str] = []
    end = start
    for token, end in _tokens(_TYPED_TOKEN, text, start, line):
        ends_key = token == "=" and tokens and _MARKS.isdisjoint(tokens)
        if ends_key and not text.isascii() and (valid := _valid_value(text, end)):
            return [*tokens, token, valid[0]], valid[1]
        token = token.translate(_INVISIBLE)
        if token.strip() or (token and tokens):
            tokens.append(token)
    return tokens, end


def _tokens(pattern: str, text: str, start: int, first: int) -> Iterator[tuple[str, int]]:
    """Each token up to the end of the line, and where it ends. An open bracket carries on to the next line.

    Comments and the last line end come as empty tokens.
    """
    line, depth = first, 0
    for match in re.compile(pattern).finditer(text, start):
        token = match[0]
        if token in _UNCLOSED:
            raise TextError("a quotation mark is not closed", line)
        if token in _ENDS and depth <= 0:
            yield "", match.end()
            return
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > _DEEPEST:
            raise TextError("too many brackets are open" if line == first else _OPEN_BRACKET, first)
        yield "" if token[0] == "#" else token, match.end()
        line += token.count("\n")
    raise TextError(_OPEN_BRACKET, first)


def _valid_value(text: str, start: int) -> tuple[str, int] | None:
    """The value at `start` and its end, if it is TOML as it stands. Curly quotes are then just characters."""
    try:
        tokens, ends = zip(*_tokens(_TOML_TOKEN, text, start, 0), strict=True)
    except TextError:
        return None
    typed = "".join(tokens).strip()
    return (typed, ends[-1]) if len(typed) <= _LONGEST_VALUE and _loaded(typed) is not None else None


def _recovered(error: TextError, line: int, text: str, start: int, end: int, is_closed: bool) -> tuple[TextError, int]:
    """The mistake in a statement that may have run on into others, and where the next one starts."""
    following = text.index("\n", start) + 1
    if re.search(_MAY_RUN_ON, text[start:following].partition("=")[2]):
        following = next(re.compile(_NEXT_STATEMENT).finditer(text, following)).start()
    last_line = line + text.count("\n", start, following) - 1
    has_run_on = following < end if is_closed else (error.line or line) > last_line
    return TextError(_OPEN_BRACKET, line) if has_run_on else error, min(following, end)


def _heading(line: int, tokens: Sequence[str]) -> tuple[str, ...]:
    _, *inside, last = [token for token in tokens if token.strip()]
    if last != "]" or _MARKS.intersection(inside):
        raise TextError("a table's name stands alone on its line, in one pair of brackets, as in [table]", line)
    return _path(inside)


def _assignment(line: int, table: tuple[str, ...], tokens: Sequence[str]) -> Iterator[Entry]:
    if "=" not in tokens[1:]:
        raise TextError(f"{shown(''.join(tokens))} is not key = value, a [table] or a # comment", line)
    equals = tokens.index("=")
    return _flattened(line, table + _path(tokens[:equals]), _value(line, tokens[equals + 1 :]))


def _path(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(_key(part) for part in "".join(map(_unquoted, tokens)).split("."))


def _unquoted(token: str) -> str:
    has_escapes = token[0] == '"' and "\\" in token
    return (has_escapes and _loaded(token)) or token.strip(QUOTES)


def _key(text: str) -> str:
    return "_".join(folded(text).replace("-", " ").split())


def _flattened(line: int, path: tuple[str, ...], value: Any) -> Iterator[Entry]:
    if not (isinstance(value, dict) and value):
        yield Entry(line, path, value)
    elif len(path) > _DEEPEST:
        raise TextError("tables do not go that deep", line)
    else:
        for key, inner in value.items():
            yield from _flattened(line, (*path, _key(key)), inner)


def _value(line: int, tokens: Sequence[str]) -> Any:
    typed = "".join(tokens).strip()
    if not typed:
        raise TextError("there is no value after the =", line)
    if len(typed) > _LONGEST_VALUE:
        raise TextError(f"the value is longer than {_LONGEST_VALUE} characters", line)
    value = _loaded(typed)
    if value is None:
        value = _loaded(_mended(tokens))
    if value is None:
        raise TextError(f"cannot read {shown(typed)}: check its quotes, commas and brackets", line)
    return value


def _loaded(value: str) -> Any:
    """What `tomllib` makes of a value, or None."""
    import tomllib

    try:
        return tomllib.loads(f"value = {value}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _mended(tokens: Sequence[str]) -> str:
    """The value as strict TOML."""
    solid = [token for token in tokens if token.strip()]
    if not any(token[0] in QUOTES + "[]{}" for token in solid):
        return _bare("".join(tokens))
    in_table = solid[0] == "{"
    text = " ".join(
        token if in_table and after == "=" and token[0] not in QUOTES else _strict(token)
        for token, after in zip(solid, [*solid[1:], ""], strict=True)
    )
    return f"[{text}]" if solid[0] not in ("[", "{") and "," in solid else text


def _strict(token: str) -> str:
    if token in _MARKS:
        return token
    if token[0] in QUOTES:
        quote = '"' if token[0] in _DOUBLE else "'"
        return quote + token[1:-1] + quote
    return _bare(token)


def _bare(text: str) -> str:
    """Something typed without quotes is a number, true or false, or else a string."""
    word = text.strip().lower()
    if word in ("true", "false") or (len(word) <= _LONGEST_NUMBER and re.fullmatch(_NUMBER, word)):
        return word
    return '"' + text.strip().replace("\\", "\\\\") + '"'
