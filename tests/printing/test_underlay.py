"""The underlay has every switch, under its own space of the printed board."""

import re

import pypdfium2
import pytest

from firmware.commands.cli import main
from firmware.printing import underlay
from firmware.printing.lap_layout import Layout
from firmware.printing.pen import Pen
from firmware.printing.sheets import bind
from tests.printing.paper import game_of, words


def printed(folder, settings):
    (folder / "box.toml").write_text(settings)
    out = folder / "out.pdf"
    arguments = ["--config", str(folder / "box.toml"), "--state-dir", str(folder), "--out", str(out)]
    assert main(["print", "trouble", *arguments]) == 0
    return [words(page) for page in pypdfium2.PdfDocument(out.read_bytes())]


@pytest.mark.parametrize(("side", "sheets"), [(7, 1), (10, 4)])
def test_it_comes_last_and_only_with_a_sensing_board(tmp_path, side, sheets):
    plain = printed(tmp_path, f"rules.trouble.side = {side}")
    pages = printed(tmp_path, f"rules.trouble.side = {side}\nboard.sensor = 'mcp23017'")
    assert len(pages) == len(plain) + sheets
    found = set(re.findall(r"(\d+)\s+R(\d) C(\d)", pages[-1]))
    assert found >= {(str(switch), str(switch // 7), str(switch % 7)) for switch in range(14, 21)}


def test_a_board_with_too_many_spaces_gets_none_and_the_reason(tmp_path, capsys):
    pages = printed(tmp_path, "rules.trouble.side = 11\nboard.sensor = 'mcp23017'")
    assert not any("Underlay" in page for page in pages)
    assert "this board has 60 spaces to feel, and the sensing board has 56 switches" in capsys.readouterr().out


@pytest.mark.parametrize("switches", [range(44), range(55, 11, -1)])
def test_each_switch_lies_under_its_space(monkeypatch, switches):
    layout, origins, drawn, at = Layout(game_of("trouble").board), [], {}, Pen.at
    monkeypatch.setattr(Pen, "at", lambda pen, *where: origins.append(where) or at(pen, *where))
    monkeypatch.setattr(underlay, "_switch", lambda pen, switch, *_: drawn.setdefault(switch, origins[-1]))
    bind("", underlay.sheets(layout, switches), "a4")
    seats = layout.board.seats
    spots = [layout.spot(seats[0], place) for place in range(28)] + [
        spot for seat in seats for spot in layout.lane(seat)
    ]
    assert [drawn[switch] for switch in switches] == spots
