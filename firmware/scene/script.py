"""What a picture acts out, and when. The panel and the lamps both follow it.

Only what has just happened is acted out. A scene that tells of it again has no sounds, and so stays still.
"""

from firmware.scene import views
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene
from firmware.scene.sounds import Sound, Sounds, timeline

WINNER_SECONDS = 4.0  # the celebration, for which the winner's picture stays
Script = tuple[tuple[float, Sound], ...]  # the seconds since the picture came up, and the sound of what happens then


def script_of(scene: Scene, moment: Moment) -> Script:
    """The first picture keeps time with the scene's sounds. A later one acts as it comes up, in the first round."""
    view = scene.choices[moment.cursor].view
    if moment.shown_at is None or moment.page >= (len(view.pictures) if isinstance(view, views.Series) else 1):
        return ()
    heard = tuple(timeline(scene.sounds)) if moment.page == 0 else ()
    match scene.picture_at(moment):
        case views.PawnMove(asking=False) as move if move.face or move.reason == "warp":
            return heard
        case views.Wave() | views.Landed():
            return heard
        case views.Instruction(face="flag", asking=False) if moment.page == 0:
            return ((0, "flag"),)
        case views.Consequence(acts_out="bump" | "lane" as sound) if scene.sounds:
            return _alone(sound, heard)
        case views.Winner() if scene.sounds:
            return _alone("win", heard)
        case views.Prize() if scene.sounds:
            return ((0, "cheer"),)
    return ()


def times_of(script: Script, sounds: Sounds) -> list[float]:
    return [at for at, sound in script if sound in sounds]


def _alone(sound: Sound, heard: Script) -> Script:
    return ((min(times_of(heard, (sound,)), default=0), sound),)
