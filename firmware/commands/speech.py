"""`victory-lane speech`: renders every spoken phrase to a clip."""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from firmware.doctor.saves import starting_language
from firmware.errors import BoxError
from firmware.paths import expected_settings_file, settings_file, state_folder
from firmware.settings.model import default_settings
from firmware.settings.reader import read_settings
from firmware.settings.review import review
from firmware.speech.clips import clips_folder
from firmware.speech.phrases import phrases
from firmware.speech.render import render, without_recordings
from firmware.speech.voices import find_voice, is_model_path
from firmware.wording import in_language, languages, words


def main(args: Namespace) -> int:
    clips = Path(args.out) if args.out else _configured_folder(args)
    for code in _languages_to_render(args, clips):
        with in_language(code):
            _render(args.voice, clips / code)
    return 0


def _render(wanted: str | None, folder: Path) -> None:
    voice, every_phrase = find_voice(wanted), phrases()
    spoken = without_recordings(every_phrase, folder)
    try:
        with tqdm(desc=words("language.in-english"), total=len(spoken), unit="clip", leave=False, disable=None) as bar:
            render(spoken, voice, folder, bar.update)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BoxError(f"cannot write clips to {folder}: {cause}") from None
    print(f"{len(spoken)} clips spoken by {voice.name} are in {folder}", flush=True)
    if kept := len(every_phrase) - len(spoken):
        print(f"Recordings of your own were kept: {kept}", flush=True)


def _configured_folder(args: Namespace) -> Path:
    path = settings_file(args.config)
    settings = read_settings(path) if path else default_settings()
    return clips_folder(settings.speech, state_folder(args.state_dir))


def _languages_to_render(args: Namespace, clips: Path) -> list[str]:
    if args.language:
        codes = list(dict.fromkeys(code for given in args.language for code in _parse_language(given)))
        if len(codes) > 1 and is_model_path(args.voice):
            raise BoxError(f"{args.voice} speaks one language: give one --language")
        return codes
    box_language = _box_language(args)
    if is_model_path(args.voice):
        return [box_language]
    rendered_before = [code for code in languages() if any((clips / code).glob("*.wav"))]
    return list(dict.fromkeys([box_language, *rendered_before]))


def _parse_language(given: str) -> tuple[str, ...]:
    if given == "all":
        return languages()
    if given not in languages():
        raise BoxError(f"unknown language {given!r}: use {', '.join(languages())} or all")
    return (given,)


def _box_language(args: Namespace) -> str:
    """The language that the box would start in, which uses the last good settings if the file is broken."""
    path, state = expected_settings_file(args.config), state_folder(args.state_dir)
    return starting_language(review(path, state).settings if path else default_settings(), state)
