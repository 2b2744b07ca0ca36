"""Puts the commentator's remark and the podium's awards into speech and pictures."""

from firmware.commentary.awards import awards
from firmware.commentary.commentator import current_remark
from firmware.commentary.lines import line_of
from firmware.controller.names import shown_name
from firmware.match.saved import Saved
from firmware.message import message
from firmware.scene.scene import Speech
from firmware.scene.views import Prize


def say_remark(saved: Saved) -> Speech:
    if not (remark := current_remark(saved)):
        return ()
    name = (message("say.name", colour=remark.colour),) if remark.colour else ()
    return *name, line_of(remark)


def prize_pages(saved: Saved) -> list[tuple[Prize, Speech]]:
    assert saved.match
    return [
        (
            Prize(award.colour, shown_name(award.colour, saved.match.names), award.kind, award.icon),
            (message("say.name", colour=award.colour), message(f"say.award.{award.kind}")),
        )
        for award in awards(saved)
    ]
