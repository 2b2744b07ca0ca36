"""The box's cues on their way to a page."""

import json

from firmware.message import message
from firmware.scene.cue import Cue
from firmware.web import wire


def test_a_cue_with_any_kind_of_argument_crosses_the_link_unchanged():
    nested = message("list", items=(message("colour.red"), message("say.card", number=3)), empty=())
    speech = (message("say.named.turn", colour="red", name='["Mia"]'), message("a", why=nested))
    for cue in (Cue(("tick", "bump"), speech), Cue(("horn-red",), interrupts=False)):
        assert wire.unpack_cue(json.loads(wire.encode(wire.pack_cue(cue, "de")))) == cue
