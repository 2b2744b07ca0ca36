"""Short ways to set a board and play on it. The first colour named starts."""

import pytest

from engine import IllegalAction, new_game
from engine.deck import CARDS
from engine.editions import editions
from engine.rules import clashing


class GameInPlay:
    """A game under way. `play` moves it on, and `events` holds what the last action did."""

    def __init__(self, game, position):
        self.game, self.position, self.events = game, position, ()

    def play(self, *actions):
        for action in actions:
            self.position, self.events = self.game.play(self.position, action)
        return self

    def refuses(self, action, reason):
        with pytest.raises(IllegalAction, match=reason):
            self.game.play(self.position, action)

    def __getitem__(self, colour):
        """A colour's cars on a lap board, or its space in Race Champions."""
        player = self.game.describe(self.position)["players"][colour]
        return player["cars"] if "cars" in player else player["space"]

    @property
    def turn(self):
        return self.position.turn

    @property
    def options(self):
        return self.position.options

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    def who(self, kind):
        return [event.colour for event in self.events if event.kind == kind]


def parsed(rules):
    return dict(rule.split("=") for rule in rules.split())


def random_rules(name, chance):
    """An edition's own, and any others that can go with them."""
    edition = editions()[name]
    while True:
        rules = {rule.name: chance.choice(rule.offers) for rule in edition.kind.RULES} | dict(edition.rules)
        if not clashing(edition.kind.CLASHES, rules):
            return rules


def fresh(name, players="red green", rules=""):
    game = new_game(name, players.split(), parsed(rules))
    return GameInPlay(game, game.start)


def lap(name, rules="", /, **cars):
    """Each colour's cars that are out; the rest of them wait."""
    game = new_game(name, cars, parsed(rules))
    count = int(game.rules["cars"])
    placed = tuple(tuple(sorted([*cars[colour], *[-1] * (count - len(cars[colour]))])) for colour in game.players)
    return GameInPlay(game, game.start._replace(cars=placed))


def race(signs, rules="", /, **spaces):
    """Signs by card number, on a track that is otherwise all Mater."""
    game = new_game("race-champions", spaces, parsed(rules))
    track = tuple(signs.get(card, "mater") for card in range(1, CARDS + 1))
    return GameInPlay(game, game.start._replace(track=track, spaces=tuple(spaces[colour] for colour in game.players)))
