"""Watches the box and the real cars together, and counts. It is the only one that sees both."""

from collections import Counter
from dataclasses import dataclass, field

from firmware.match.commands import Felt, Pop


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    slips: Counter = field(default_factory=Counter)
    slowest: float = 0  # from the last car coming to rest to the box taking the move
    wrongs: list = field(default_factory=list)

    def __add__(self, other):
        slowest = max(self.slowest, other.slowest)
        return Tally(self.counts + other.counts, self.slips + other.slips, slowest, self.wrongs + other.wrongs)


class Referee:
    def __init__(self, box, cars, name):
        self.tally = Tally()
        self.has_slipped = False  # and the cars have not been put right since
        self.is_pressing = False
        self._box, self._table, self._cars, self._name = box, box.table, cars, name
        self._has_objected = False
        self._before(box.table, "play", self._playing)
        self._before(box.table, "answer", self._answering)
        self._before(box.table.stage, "set_aside", self._setting_aside)

    @property
    def _match(self):
        return self._table.keeper.saved.match

    def _before(self, owner, method, note):
        real = getattr(owner, method)
        setattr(owner, method, lambda *args: (note(*args), real(*args))[1])

    def _playing(self, command, now):
        match = self._match
        if isinstance(command, Pop):
            self.tally.counts["robots' pops" if match.robot_level(match.position.turn) else "pops"] += 1
            self._expect(match, "slips unnoticed")
            self.has_slipped = self._has_objected = False
        elif isinstance(command, Felt):
            match = match.undone() if command.instead else match
            self._taken(match.played(command.action) if command.action else match, now)

    def _answering(self, value, now):
        question = self._table.stage.game_prompt.question
        if question.sensing == "answers" and not self._table.stage.covers_game:
            is_a_move = not self._cars.stand_as(
                self._match.game.pieces(self._match.before(self._match.last_pop())).pawns
            )
            self._taken(
                self._match, now, is_timed=is_a_move and self._cars.moved_at >= self._table.stage.game_prompt.opens_at
            )

    def _taken(self, match, now, is_timed=True):
        self._expect(match, "moves recorded and not made")
        if is_timed and not self.is_pressing:
            self.tally.slowest = max(self.tally.slowest, now - self._cars.moved_at)

    def _setting_aside(self, prompt):
        if prompt.scene.name != "objection":
            self.tally.counts["questions"] += 1
        elif not (self.has_slipped or self._has_objected):
            self.tally.counts["false objections"] += 1
            self._has_objected = True

    def _expect(self, match, otherwise):
        if not self._cars.have_just_stood_as(match.pieces.pawns):
            self.tally.counts[otherwise] += 1
            self.tally.wrongs.append(f"{otherwise}: {self._name}, step {len(match.actions)}")
