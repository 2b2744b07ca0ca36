"""`victory-lane speech`: renders every spoken phrase to a clip."""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from firmware.errors import BoxError
from firmware.paths import settings_file, state_folder
from firmware.settings.model import Settings
from firmware.settings.reader import read_settings
from firmware.speech.clips import clips_folder
from firmware.speech.phrases import phrases
from firmware.speech.render import render
from firmware.speech.voices import find_voice


def main(args: Namespace) -> int:
    folder = Path(args.out) if args.out else _where_the_box_looks(args)
    voice, clips = find_voice(args.voice), phrases()
    try:
        with tqdm(clips.items(), unit="clip", leave=False, disable=None) as counted:
            render(counted, voice, folder)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BoxError(f"cannot write clips to {folder}: {cause}") from None
    print(f"{len(clips)} clips spoken by {voice.name} are in {folder}")
    return 0


def _where_the_box_looks(args: Namespace) -> Path:
    path = settings_file(args.config)
    settings = read_settings(path) if path else Settings()
    return clips_folder(settings.speech, state_folder(args.state_dir))
