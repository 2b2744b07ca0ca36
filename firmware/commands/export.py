"""`victory-lane export`: a game as a record, or the list of games."""

import argparse
from pathlib import Path

from engine.editions import editions
from firmware import paths
from firmware.errors import BoxError
from firmware.match.past import PastGame
from firmware.match.saved import Saved
from firmware.storage.reader import find, past_games, read_saved, with_game_in_play


def main(args: argparse.Namespace) -> int:
    state = paths.state_folder(args.state_dir)
    if args.list:
        for game in with_game_in_play(past_games(state), find(state).saved or Saved()):
            print(_summary(game))
    elif args.game is None:
        print(_newest_game(state).export(), end="")
    else:
        print(_numbered_game(state, args.game).export(), end="")
    return 0


def _newest_game(state: Path) -> PastGame:
    if game := (read_saved(state) or Saved()).newest_game():
        return game
    raise BoxError(f"no game has been played in {state} yet")


def _numbered_game(state: Path, number: int) -> PastGame:
    saved = find(state).saved or Saved()
    for game in (saved.newest_game(), *past_games(state)):
        if game and game.number == number:
            return game
    raise BoxError(f"there is no game {number} in {state}: export --list shows those that there are")


def _summary(game: PastGame) -> str:
    record = game.record
    title = editions()[game.edition].title if game.edition in editions() else record.game.title
    players = {seat: record.names.get(seat) or dict(game.colours).get(seat, seat) for seat in record.players}
    facts = [title, ", ".join(players.values()), f"{game.pops} pop{'' if game.pops == 1 else 's'}"]
    if game.winner:
        facts.append(f"won by {players[game.winner]}")
    return f"{game.number}: {'; '.join(filter(None, facts))}"
