"""Makes engine/lengths.py: `python -m tests.tools.lengths`.

Every edition is played many times, and thousands of random set-ups a few times each. The logarithm of their pops is
then fitted as a sum of products of `engine.duration.measures`. The seeds are fixed.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and threads only spin

from itertools import combinations_with_replacement, islice, product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine.catalogue import GAMES, new_game
from engine.duration import measures
from engine.editions import editions
from engine.errors import BadSetup
from engine.game import Game
from engine.head_start import HeadStarts, sizes
from engine.rules import COLOURS, FLAG, NUMBERS
from engine.simulation import outcomes, seated

OUT = Path(__file__).parents[2] / "engine/lengths.py"
TERMS = {"cars-trouble": 50, "trouble": 70, "race-champions": 8}
RANDOM_SET_UPS = {"cars-trouble": 2000, "trouble": 3500, "race-champions": 400}
GAMES_OF_A_RANDOM_SET_UP = 8
GAMES_OF_AN_EDITION = {"little": 300, "normal": 100, "easy": 100}
MOST_FACTORS = 4  # in one product
UNSEEN_SEED = 1_000_000  # no game that the weights were fitted to has it
HOUSE_RULE_CHANCE = 0.3
LONGEST_HEAD_START = 31  # cards


class SetUp(NamedTuple):
    game: Game
    drivers: dict[str, str]
    head_starts: HeadStarts

    def mean_pops(self, games, seed):
        """To the first winner."""
        played = outcomes(self.game, list(self.drivers.values()), Random(seed), self.head_starts)
        return fmean(outcome.pops for outcome in islice(played, games))


def edition_set_up(name, players, cars, driver):
    edition = editions()[name]
    game = seated(edition.game, players, {**edition.rules, **({"cars": str(cars)} if cars else {})})
    return SetUp(game, dict.fromkeys(game.players, driver), {})


def every_edition():
    """Each with every number of players and of cars, which is None in a game that has no such rule."""
    for name, edition in editions().items():
        if edition.game in GAMES:
            cars = (1, 2, 3, 4) if "cars" in edition.every_rule({}) else (None,)
            yield from product([name], (2, 3, 4), cars)


def random_set_up(name, chance):
    """Most have a usual board and die, but any that the rules allow may come up."""
    players = chance.sample(COLOURS, chance.randint(2, 4))
    while True:
        try:
            game = new_game(name, players, {rule.name: _random_value(rule, chance) for rule in GAMES[name].RULES})
            break
        except BadSetup:  # two of the rules clash
            continue
    levels = chance.sample(("little", "little", "normal", "easy"), 2)
    ahead = chance.sample(game.players, chance.choice((0, chance.randrange(1, len(players)))))
    head_starts = {colour: chance.choice(sizes(game)[1:LONGEST_HEAD_START]) for colour in ahead}
    return SetUp(game, {colour: chance.choice(levels) for colour in game.players}, head_starts)


def _random_value(rule, chance):
    if rule.name == "cars":
        return chance.choice(rule.offers)
    if rule.name == "side":
        return chance.choice(chance.choice((rule.offers, ("7", "10"))))
    if rule.name == "die" and chance.random() < HOUSE_RULE_CHANCE:
        flags = chance.choice((1, 1, 2, 3))
        return ",".join([FLAG] * flags + chance.choices(NUMBERS, k=6 - flags))
    is_changed = chance.random() < (0.6 if rule.name in ("die", "warp") else HOUSE_RULE_CHANCE)
    return chance.choice([value for value in rule.offers if value != rule.default]) if is_changed else rule.default


def to_play(name):
    """The set-ups that a game's weights are fitted to, and how many times each is played."""
    known = {}  # editions that differ only in their colours count once
    for (edition, players, cars), (driver, games) in product(every_edition(), GAMES_OF_AN_EDITION.items()):
        set_up = edition_set_up(edition, players, cars, driver)
        if set_up.game.name == name:
            known.setdefault(tuple(measures(*set_up).items()), (set_up, games))
    chance = Random(name)
    others = [(random_set_up(name, chance), GAMES_OF_A_RANDOM_SET_UP) for _ in range(RANDOM_SET_UPS[name])]
    return [*known.values(), *others]


def fit(set_ups, games, pops, terms):
    """Takes, one at a time, the product of measures that explains most of what those before it have left."""
    measured = [measures(*set_up) for set_up in set_ups]
    names = sorted(set().union(*measured))
    column = {name: np.array([each.get(name, 0) for each in measured], dtype=np.float32) for name in names}
    products = [each for size in range(MOST_FACTORS + 1) for each in combinations_with_replacement(names, size)]
    trust = np.sqrt(np.array(games, dtype=np.float32))
    every = np.array([np.prod([trust, *(column[name] for name in each)], axis=0) for each in products])
    wanted = np.log(pops) * trust
    taken, unexplained, left = [], wanted.astype(np.float32), every.copy()
    for _ in range(terms):
        sizes = np.einsum("ij,ij->i", left, left)
        taken.append(best := int(np.argmax((left @ unexplained) ** 2 / (sizes + 1))))
        direction = left[best] / np.sqrt(sizes[best])
        unexplained -= direction * (direction @ unexplained)
        left -= np.outer(left @ direction, direction)
    weights = np.linalg.lstsq(every[taken].T.astype(float), wanted, rcond=None)[0]
    return {products[index]: round(float(weight), 4) for index, weight in sorted(zip(taken, weights, strict=True))}


def write_weights():
    lines = [
        '"""What the pops to the first winner depend on. Made by `python -m tests.tools.lengths`: do not edit."""',
        "",
        "# By game: what each product of measures adds to the logarithm of the pops.",
        "WEIGHTS: dict[str, dict[tuple[str, ...], float]] = {",
    ]
    for name, terms in TERMS.items():
        set_ups, games = zip(*to_play(name), strict=True)
        pops = [set_up.mean_pops(games[seed], seed) for seed, set_up in enumerate(tqdm(set_ups, name, disable=None))]
        rows = (f"        {names}: {weight}," for names, weight in fit(set_ups, games, pops, terms).items())
        lines += [f'    "{name}": {{', *(row.replace("'", '"') for row in rows), "    },"]
    OUT.write_text("\n".join([*lines, "}", ""]))


if __name__ == "__main__":
    write_weights()
