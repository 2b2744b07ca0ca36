"""The rules of the games: no I/O, no clock and no hidden randomness.

Scripts may rely on the names below. The modules behind them serve the firmware, and change with it.
"""

from engine.catalogue import new_game
from engine.errors import BadRecord, BadSetup, GameError, IllegalAction
from engine.record import Record, read_record, write_record

__all__ = ["BadRecord", "BadSetup", "GameError", "IllegalAction", "Record", "new_game", "read_record", "write_record"]
