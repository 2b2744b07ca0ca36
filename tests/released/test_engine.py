"""The names that `engine` exports, and the record, as far as the released manual shows them."""

import pytest

import engine

RECORD = """\
game: cars-trouble
players: green red
rules: seats=red,yellow,green,blue side=7 cars=2 die=flag,1,2,3,4,5 flag_entry=ask
drivers: red=hard
name: green Zoë #1

pop 3
pop flag
enter
fix green 3 17
turn green
pop 2
move 0
drop green
"""


def test_the_names():
    names = {"BadRecord", "BadSetup", "GameError", "IllegalAction", "Record", "new_game", "read_record", "write_record"}
    assert set(engine.__all__) >= names


def test_an_action_gives_the_next_position_and_its_events():
    game = engine.new_game("trouble", ["blue", "red"], {"cars": "2"})
    position, _ = game.play(game.start, "pop 6")
    _, events = game.play(position, "pop 4")
    assert [(event.start, event.end) for event in events if event.kind == "moved"] == [(0, 4)]


def test_a_record_is_read_and_written():
    record = engine.read_record(RECORD)
    assert isinstance(record, engine.Record)
    actions = RECORD.partition("\n\n")[2]
    positions = [position for position, _ in record.positions()]
    assert (len(positions), positions[-1]) == (len(actions.splitlines()), record.end())
    written = engine.write_record(record)
    assert engine.read_record(written).end() == record.end()
    assert written.endswith(f"\n\n{actions}")
    headers = {"game: cars-trouble", "players: green red", "drivers: red=hard", "name: green Zoë #1"}
    assert headers <= set(written.splitlines())


def test_the_errors():
    with pytest.raises(engine.BadSetup):
        engine.new_game("trouble", ["red"])
    game = engine.new_game("cars-trouble", ["red", "green"])
    with pytest.raises(engine.IllegalAction):
        game.play(game.start, "fix red 0 14")
    with pytest.raises(engine.BadRecord, match="line 4"):
        engine.read_record("game: trouble\nplayers: red blue\n\npop 7\n")
