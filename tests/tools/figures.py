"""Measures the figures in docs/testing.md that `simulate` does not: `python -m tests.tools.figures`."""

import argparse
import time
from collections import Counter
from random import Random
from statistics import mean, quantiles

from tqdm import tqdm

from engine.drivers import choose, rank
from engine.simulation import seated, steps


def play_games(game, driver, games):
    """Every step of seeded games, each to its last place, with one driver in every seat."""
    chance = Random(1)
    for _ in tqdm(range(games), unit=" games", leave=False, disable=None):
        yield from steps(game, lambda position: choose(driver, game, position, chance), chance)


def random_play(games=100_000):
    """Two-player classic Trouble: the starter's share of wins, and what happens to a player in a game."""
    game = seated("trouble", 2)
    kinds, starter_wins, choices = Counter(), 0, 0
    for step in play_games(game, "random", games):
        kinds.update(event.kind for event in step.events)
        starter_wins += step.after.finished[:1] == game.players[:1]
        choices += bool(step.before.options)
    names = {"pops": "popped", "bumps": "bumped", "entries": "entered", "passes": "passed"}
    counts = {name: kinds[kind] for name, kind in names.items()} | {"choices": choices}
    return {"first player wins": starter_wins / games} | {name: count / games / 2 for name, count in counts.items()}


def thinking(games=50):
    """Processor time to rank one choice in four-player games, in ms. Random play crowds the board most."""
    figures = {}
    for name in ("cars-trouble", "trouble"):
        game = seated(name, 4)
        times = [_time_to_rank(game, step.before) for step in play_games(game, "random", games) if step.before.options]
        figures |= {f"{name} mean": mean(times), f"{name} p99": quantiles(times, n=100)[-1], f"{name} max": max(times)}
    return figures


def _time_to_rank(game, position):
    began = time.thread_time()
    rank(game, position)
    return (time.thread_time() - began) * 1000


def main():
    measures = {"random-play": random_play, "thinking": thinking}
    parser = argparse.ArgumentParser(prog="python -m tests.tools.figures")
    parser.add_argument("figure", choices=measures)
    measure = measures[parser.parse_args().figure]
    print(measure.__doc__)
    for name, value in measure().items():
        print(f"{name:25}{value:8.3f}")


if __name__ == "__main__":
    main()
