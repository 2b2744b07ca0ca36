"""What the page shows of the players: a card for each, the standing, the podium and the turns that are left."""

from engine.rules import LITTLE
from firmware.match.head_starts import size_name
from firmware.match.history import Match
from firmware.match.standing import standing
from firmware.message import Message, message
from firmware.scene.game_state import GameState, Player
from firmware.web.boards import Json
from firmware.web.words import place_name, who
from firmware.wording import words


def player_cards(game_state: GameState, match: Match) -> list[Json]:
    return [_player(game_state, match, player) for player in game_state.players]


def podium(game_state: GameState, match: Match) -> list[Json]:
    """The winner first. It is empty until the game is over."""
    order = game_state.finished if game_state.turn is None else ()
    return [_ranked(game_state, match, colour, place) for place, colour in enumerate(order, 1)]


def standing_cards(game_state: GameState, match: Match) -> list[Json]:
    """The leader first. It is empty while the box does not know where the cars are."""
    return [
        _ranked(game_state, match, rank.colour, place)
        | {"why": rank.tie_break and words(f"say.ahead.{rank.tie_break}")}
        for place, rank in enumerate(standing(match) if game_state.follows_pawns else (), 1)
    ]


def countdown(game_state: GameState) -> Json | None:
    """The turns that are left to whoever must act, during the last rounds."""
    return _turns_left(game_state, game_state.turn) if game_state.turn else None


def _ranked(game_state: GameState, match: Match, colour: str, place: int) -> Json:
    ranked = {"place": place, "placeName": words(f"story.standing.{place}")}
    return _player(game_state, match, game_state.player(colour)) | ranked


def _turns_left(game_state: GameState, colour: str) -> Json | None:
    count = dict(game_state.turns_left).get(colour)
    if count is None:
        return None
    return {"count": count, "words": words(f"say.turns-left.{count}") if count else words("page.no-turn-left")}


def _player(game_state: GameState, match: Match, player: Player) -> Json:
    """`about` gives the colour only for a named player, since the others have it as their name."""
    about = [message(f"colour.{player.colour}")] if player.name else []
    if player.level == LITTLE:
        about.append(message("page.little"))
    elif player.level:
        about.append(message("page.level", level=player.level) if player.name else message(f"level.{player.level}"))
    if game_state.follows_pawns or player.colour in game_state.dropped + game_state.finished:
        about.append(_situation(game_state, player.colour))
    done, needed, art = _progress(game_state, player.colour)
    progress = {"done": done, "of": needed, "art": art, "words": words(f"page.progress.{art}", count=done, of=needed)}
    size = match.head_starts.get(player.colour)
    return {
        "colour": player.colour,
        "name": who(player),
        "about": words("list", items=tuple(about)),
        "turn": player.colour == game_state.turn,
        "progress": progress if game_state.follows_pawns else None,
        "headStart": size and words("head-start.offer", size=size_name(match.game, size)),
        "turnsLeft": _turns_left(game_state, player.colour),
    }


def _progress(game_state: GameState, colour: str) -> tuple[int, int, str]:
    """How many tokens or cars in the lane a colour has, how many it needs to win, and their icon."""
    board, pieces = game_state.board, game_state.pieces
    if board.tokens_to_win:
        return pieces.tokens.count(colour), board.tokens_to_win, "cup"
    lane = board.lane
    return sum(place in lane for place in pieces.places(colour)), board.pawns_each, "car"


def _situation(game_state: GameState, colour: str) -> Message:
    if colour in game_state.dropped:
        return message("page.standing.left")
    if colour in game_state.finished:
        return message(f"page.standing.{game_state.finished.index(colour) + 1}")
    if game_state.board.tokens_to_win:
        key = "page.standing.repairing" if colour in game_state.pieces.repairing else "page.standing.on"
        return message(key, where=place_name(game_state, colour, game_state.pieces.places(colour)[0], "on"))
    done, needed, art = _progress(game_state, colour)
    return message(f"page.progress.{art}", count=done, of=needed)
