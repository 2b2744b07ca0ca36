"""Classic Trouble against an engine that others wrote: OpenSpiel's Mensch ärgere Dich nicht."""

from random import Random

import pyspiel
import pytest

from engine.simulation import seated

RULES = {"side": "10", "forced_entry": "on"}
GAMES = 1000
PASS, ENTER, MOVE_FROM = 0, 1, 2


def their_number(event):
    """OpenSpiel's action for the event that opens one of our moves."""
    if event.kind == "passed":
        return PASS
    return ENTER if event.kind == "entered" else MOVE_FROM + event.start


def our_moves(game, position, face):
    """Where each legal move for a pop leads, by OpenSpiel's number. We play a forced move with the pop."""
    position, events = game.play(position, f"pop {face}")
    if not position.options:
        return {their_number(events[1]): position}
    moves = (game.play(position, action) for action in position.options)
    return {their_number(events[0]): after for after, events in moves}


def first_difference(game, theirs, chance):
    """Plays one game on both engines. Says how they differ, or nothing."""
    position, state = game.start, theirs.new_initial_state()
    while not (position.finished or state.is_terminal()):
        face = chance.randint(1, 6)
        state.apply_action(face - 1)
        moves = our_moves(game, position, face)
        if (game.index[position.turn], sorted(moves)) != (state.current_player(), state.legal_actions()):
            return f"pop {face} at {position}: we allow {sorted(moves)}, they allow {state.legal_actions()}"
        move = chance.choice(state.legal_actions())
        state.apply_action(move)
        position = moves[move]
    winners = tuple(colour for colour, score in zip(game.players, state.returns(), strict=True) if score > 0)
    return None if winners == position.finished[:1] else f"they name {winners} at {position}"


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_turn_legal_move_and_winner_agrees(players):
    game, theirs = seated("trouble", players, RULES), pyspiel.load_game("maedn", {"players": players})
    for seed in range(GAMES):
        assert first_difference(game, theirs, Random(seed)) is None, f"seed {seed}"


@pytest.mark.parametrize("change", [{"forced_entry": "off"}, {"side": "9"}, {"one_enters": "on"}])
def test_the_comparison_notices_a_different_rule(change):
    game, theirs = seated("trouble", 2, RULES | change), pyspiel.load_game("maedn", {"players": 2})
    assert "they allow" in first_difference(game, theirs, Random(0))
