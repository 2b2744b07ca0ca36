"""Clips that a released version rendered, or a family recorded, are found by these names."""

from firmware.speech.phrases import phrases

FOR_EACH_COLOUR = "again back cars dropped finished missed name out race turn wins"
OTHERS = """
ask-again ask-out ask-sign ask-stay beside check detour-2 detour-4 face-1 face-2 face-3 face-4 face-5 face-6 face-flag
fixed hop lane line-up menu move-back move-front move-lane move-middle move-new move-only move-second move-third
new-game no-move nobody-out on-sign option-back option-front option-lane option-middle option-new option-only
option-second option-third pick put-back race-on rematch resume robot-done sign-guido sign-limit sign-mater sign-oil
sign-works stop to-start token-back too-fast undone was-made would-bump would-hop would-lane
"""


def test_every_released_clip_keeps_its_name():
    coloured = {f"{name}-{colour}" for name in FOR_EACH_COLOUR.split() for colour in ("red", "yellow", "green", "blue")}
    assert set(phrases()) >= coloured | set(OTHERS.split())
