"""The commentator's remark and the podium's awards, in the words that the voice has for them."""

from firmware.commentary.awards import awards
from firmware.commentary.commentator import current_remark
from firmware.commentary.lines import line_of
from firmware.match.saved import Saved
from firmware.scene.game_state import GameState
from firmware.web.boards import Json
from firmware.web.words import who
from firmware.wording import text, words


def remark(saved: Saved, game_state: GameState) -> Json | None:
    if not (made := current_remark(saved)):
        return None
    name = [words("say.named.name", name=who(game_state.player(made.colour)))] if made.colour else []
    return {"kind": made.kind, "by": words("page.commentator"), "words": " ".join([*name, text(line_of(made))])}


def award_cards(saved: Saved, game_state: GameState) -> list[Json]:
    return [
        {
            "colour": award.colour,
            "name": who(game_state.player(award.colour)),
            "art": award.icon,
            "words": words(f"podium.award.{award.kind}"),
        }
        for award in awards(saved)
    ]
