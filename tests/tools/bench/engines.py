"""Random play by four players to the first winner: our engine, ludopy, and OpenSpiel's maedn."""

from random import Random
from statistics import median
from time import process_time

from engine.simulation import seated, steps
from tests.tools.bench.report import Row

ROUNDS = 7
ROUND_SECONDS = 0.25
LEAST_RATIO = 5
MAEDN_RULES = {"side": "10", "forced_entry": "on"}  # tests/engine/test_maedn.py shows that these are maedn's


def rows(lab):
    import ludopy
    import pyspiel

    chance = Random(1)
    trouble, maedn = seated("trouble", 4, MAEDN_RULES), pyspiel.load_game("maedn", {"players": 4})
    games = (lambda: _ours(trouble, chance), lambda: _ludopy(ludopy.Game(), chance), lambda: _maedn(maedn, chance))
    rounds = [[_rate(game) for game in games] for _ in range(lab.scaled(ROUNDS))]
    ours, ludo, spiel = map(median, zip(*rounds, strict=True))
    cells = f"{ludo:,.0f}", f"{ours:,.0f}", ours / ludo
    yield Row("Engine: pops a second, against ludopy", *cells, f"ratio ≥ {LEAST_RATIO}", ours / ludo >= LEAST_RATIO)
    yield Row("Engine: pops a second, against OpenSpiel's maedn", f"{spiel:,.0f}", f"{ours:,.0f}", ours / spiel)


def _rate(game):
    began, pops = process_time(), 0
    while (seconds := process_time() - began) < ROUND_SECONDS:
        pops += game()
    return pops / seconds


def _ours(game, chance):
    pops = 0
    for step in steps(game, lambda position: chance.choice(position.options), chance):
        pops += not step.before.options
        if step.after.finished:
            break
    return pops


def _ludopy(game, chance):
    pops, won = 0, False
    while not won:
        (_, movable, *_), _ = game.get_observation()
        *_, won = game.answer_observation(chance.choice(list(movable)) if len(movable) else -1)
        pops += 1
    return pops


def _maedn(game, chance):
    pops, state, faces = 0, game.new_initial_state(), range(6)
    while not state.is_terminal():
        state.apply_action(chance.choice(faces))
        state.apply_action(chance.choice(state.legal_actions()))
        pops += 1
    return pops
