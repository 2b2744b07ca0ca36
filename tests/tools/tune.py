"""Makes engine/weights.py: `python -m tests.tools.tune`.

The driver plays itself, and its weights are fitted to predict the winner by TD(lambda). That is done a few
times over, each round playing with the weights of the last. The seed is fixed.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and threads only spin

from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from engine.outlook import odds_after
from engine.simulation import seated, steps
from engine.standing import Standing, standings

OUT = Path(__file__).parents[2] / "engine" / "weights.py"
TABLES = {"DUEL": 2, "CROWD": 4}
GAMES = ("cars-trouble", "trouble")
FIRST_GUESS = {"out": 0.3, "progress": 0.5, "home": 1.0}
ROUNDS = (20_000, 30_000, 100_000)  # the positions that each learns from
EXPLORATION = 0.1  # the share of moves made at random, so that bad positions are seen too
LAMBDA = 0.5
SWEEPS = 30


def self_play(game, weights, chance):
    """One game: everyone's standing before each pop, and the winner's index."""

    def decide(position):
        if chance.random() < EXPLORATION:
            return chance.choice(position.options)
        return max(position.options, key=lambda action: odds_after(game, position, action, weights))

    seen = []
    for step in steps(game, decide, chance):
        if not step.before.options:
            seen.append(list(standings(game, step.before).values()))
        if step.after.finished:
            break
    return np.array(seen, float), game.index[step.after.finished[0]]


def win_chances(seen, weights):
    strengths = np.exp(seen @ weights)
    return strengths / strengths.sum(axis=1, keepdims=True)


def targets(chances, winner):
    """What each prediction should have been: the later ones, fading by LAMBDA, and at last the result."""
    horizon = 20  # LAMBDA ** 20 is a millionth
    result = np.eye(chances.shape[1])[[winner] * horizon]
    later = np.concatenate([chances[1:], result])
    return sum((1 - LAMBDA) * LAMBDA**ahead * later[ahead : ahead + len(chances)] for ahead in range(horizon))


def fit(games, weights):
    """Newton steps on the cross-entropy, with a little pull to zero for a field that never varies."""
    seen = np.concatenate([positions for positions, _ in games])
    size = len(weights)
    for _ in range(SWEEPS):
        chances = win_chances(seen, weights)
        wanted = np.concatenate([targets(win_chances(positions, weights), winner) for positions, winner in games])
        spread = (seen - np.einsum("np,npf->nf", chances, seen)[:, None]).reshape(-1, size)
        curvature = (spread.T * chances.ravel()) @ spread + np.eye(size)
        weights = weights + np.linalg.solve(curvature, (wanted - chances).ravel() @ spread - weights)
    return weights


def tune(game, rounds=ROUNDS):
    chance = Random(0)
    weights = np.array([FIRST_GUESS.get(field, 0.0) for field in Standing._fields])
    for positions in rounds:
        games = []
        while positions > 0:
            games.append(self_play(game, weights.tolist(), chance))
            positions -= len(games[-1][0])
        weights = fit(games, weights).round(3) + 0.0  # no negative zero
    return Standing(*weights.tolist())


def source(tuned):
    lines = ['"""What each field of a standing is worth. Made by `python -m tests.tools.tune`: do not edit."""', ""]
    lines += ["from engine.standing import Standing", ""]
    for table, players in TABLES.items():
        lines.append(f"{table} = {{  # tuned with {players} players")
        for name in GAMES:
            fields = [f"        {field}={weight}," for field, weight in tuned[table, name]._asdict().items()]
            lines += [f'    "{name}": Standing(', *fields, "    ),"]
        lines.append("}")
    return "\n".join(lines) + "\n"


def main():
    jobs = [(table, name) for table in TABLES for name in GAMES]
    tuned = {(table, name): tune(seated(name, TABLES[table])) for table, name in tqdm(jobs, disable=None)}
    OUT.write_text(source(tuned))
    print(f"wrote {OUT.name}")


if __name__ == "__main__":
    main()
