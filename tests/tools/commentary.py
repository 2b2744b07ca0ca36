"""Plays five seeded games on one box, and counts the commentator's lines."""

import argparse
from contextlib import closing
from random import Random
from typing import NamedTuple

from engine.deck import OUR_DECK, deal
from firmware.message import Message
from tests.rig import FOUR, settings
from tests.tools.playtest.children import BOARDS
from tests.tools.playtest.quick_rig import QuickRig

GAMES = 5


class Said(NamedTuple):
    pop: int  # of its game
    line: Message


class Game(NamedTuple):
    pops: int
    remarks: list[Said]


def play_games(edition, players, seed):
    """With POP alone, each to its podium."""
    given = settings(edition, players, track=deal(OUR_DECK, Random(seed)))
    with closing(QuickRig(given, seed).start()) as rig:
        return [_play_game(rig, number) for number in range(1, GAMES + 1)]


def new_lines(games):
    """How many lines each game brings that no earlier one had."""
    heard, counts = set(), []
    for game in games:
        lines = {said.line for said in game.remarks}
        counts.append(len(lines - heard))
        heard |= lines
    return counts


def _play_game(rig, number):
    rig.play_until(lambda: rig.match.number == number)
    remarks = []
    while rig.screen != "podium":
        rig.voice.remarks.clear()
        rig.pop()
        remarks += [Said(sum(rig.match.faces().values()), remark[-1]) for remark in rig.voice.remarks]
    return Game(sum(rig.match.faces().values()), remarks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="how many boxes play each edition")
    seeds = range(1, parser.parse_args().seeds + 1)
    print("edition, players: pops a remark; new lines in each game, with seed 1; fewest in any fifth game")
    for edition in BOARDS:
        for players in ("red green", FOUR):
            boxes = [play_games(edition, players, seed) for seed in seeds]
            games = [game for box in boxes for game in box]
            rate = sum(game.pops for game in games) / sum(len(game.remarks) for game in games)
            fewest = min(new_lines(box)[-1] for box in boxes)
            print(f"{edition}, {len(players.split())}: {rate:.1f}; {new_lines(boxes[0])}; {fewest}", flush=True)


if __name__ == "__main__":
    main()
