"""The names that `engine` exports, what they return, and the record. Add to these tests; change none."""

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
    assert all(
        issubclass(getattr(engine, name), engine.GameError) for name in ("BadRecord", "BadSetup", "IllegalAction")
    )
    assert issubclass(engine.GameError, ValueError)
    assert str(engine.IllegalAction("in a script's own words")) == "in a script's own words"


def test_a_game_and_its_positions_and_events():
    game = engine.new_game("trouble", ["blue", "red"], {"cars": "2"})
    assert (game.name, game.title, game.players) == ("trouble", "Classic Trouble", ("blue", "red"))
    assert (game.seats, game.faces) == (("red", "green", "yellow", "blue"), tuple("123456"))
    assert (game.rules["cars"], game.rules["side"]) == ("2", "7")
    position, events = game.play(game.start, "pop 6")
    assert (position.turn, position.options, position.face) == ("blue", (), None)
    assert (position.cars, position.finished, position.dropped) == (((-1, 0), (-1, -1)), (), ())
    assert [(event.kind, event.colour, event.start, event.end, event.detail) for event in events] == [
        ("popped", "blue", None, None, "6"),
        ("entered", "blue", -1, 0, ""),
        ("again", "blue", None, None, ""),
    ]
    assert (game.is_choice(position), game.racing(position)) == (False, ("blue", "red"))
    assert game.describe(position)["players"]["blue"] == {"cars": [-1, 0]}
    assert game.restore(position._asdict()) == position


def test_a_race_and_its_positions():
    game = engine.new_game("race-champions", ["red", "green"])
    position, _ = game.play(game.start, "pop 4")
    assert (position.spaces, position.tokens, position.repairing) == ((4, 0), (0, 0), ())
    assert (position.track, len(position.options)) == (("?",) * 41, 11)


def test_a_record_is_read_and_written():
    record = engine.read_record(RECORD)
    assert isinstance(record, engine.Record)
    assert (record.game.name, record.names, record.drivers) == ("cars-trouble", {"green": "Zoë #1"}, {"red": "hard"})
    assert record.actions == tuple(RECORD.partition("\n\n")[2].splitlines())
    assert [position.turn for position, _ in record.positions()][:2] == ["red", "green"]
    assert record.end().finished == ("red",)
    assert engine.read_record(engine.write_record(record)).end() == record.end()
    assert engine.write_record(engine.Record(record.game, record.actions, record.names, record.drivers)) == RECORD


def test_the_errors():
    with pytest.raises(engine.BadSetup, match=r"^a game needs two to four players$"):
        engine.new_game("trouble", ["red"])
    game = engine.new_game("cars-trouble", ["red", "green"])
    with pytest.raises(engine.IllegalAction, match=r"^a green car is on that space$"):
        game.play(game.start, "fix red 0 14")
    with pytest.raises(engine.BadRecord) as refusal:
        engine.read_record("game: trouble\nplayers: red blue\n\npop 7\n")
    assert (refusal.value.line, str(refusal.value)) == (4, f"line 4: {refusal.value.reason}")
