"""One release of the game for the image: a virtual environment with its libraries, and the English speech clips."""

import shutil
import sys
import tomllib
from functools import partial
from pathlib import Path

from firmware.image.helper import BLANK_SETTINGS
from firmware.image.releases import VERSION_FILE
from firmware.image.update_file import Version
from firmware.settings.model import IMAGE_DEFAULTS, Settings
from firmware.settings.sections import DECLARED
from hardware.image.debian import PYTHON, Debian
from hardware.image.host import HostError, cached, copy, empty, run, stamp

FACTORY = Path("opt/victory-lane/factory")
LIBRARIES = Path(f"lib/python{PYTHON}/site-packages")
_FOR_THE_PI = (
    *("--only-binary=:all:", "--implementation=cp", f"--python-version={PYTHON}"),
    *(f"--platform={name}_aarch64" for name in ("manylinux2014", "manylinux_2_28", "manylinux_2_34")),
)
_VENV = "home = /usr/bin\ninclude-system-site-packages = true\n"
_LAUNCHER = """\
#!/opt/victory-lane/current/bin/python
import sys

from firmware.commands.cli import main

sys.exit(main())
"""
_LIST_PHRASES = "from firmware.speech.phrases import phrases; print(phrases())"


def make_tools(cache: Path, project: dict[str, list[str]]) -> Path:
    """Returns the Python of a virtual environment for the host, with pip and Piper."""

    def make(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/python", "-m", "pip", "install", *wanted)

    wanted = [*project["always"], *project["voice"]]
    return cached(cache / "tools", make, sys.version, *wanted) / "bin/python"


def read_requirements(source: Path) -> dict[str, list[str]]:
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    return {"always": project["dependencies"], **project["optional-dependencies"]}


def add_libraries(root: Path, cache: Path, debian: Debian, python: Path, wanted: list[str], lgpio: Path) -> None:
    def make(folder: Path) -> None:
        run(python, "-m", "pip", "install", "--no-compile", *_FOR_THE_PI, "--target", libraries, *wanted)
        shutil.rmtree(libraries / "bin", ignore_errors=True)  # they name the host's Python
        copy(lgpio, libraries)
        _compile(root, debian, LIBRARIES)
        copy(libraries, folder)

    libraries = empty(root / FACTORY / LIBRARIES)
    copy(cached(cache / "libraries", make, stamp(lgpio), *wanted), libraries)


def add_program(root: Path, source: Path, debian: Debian, version: Version) -> None:
    release = root / FACTORY
    for package in ("engine", "firmware"):
        shutil.copytree(source / package, release / LIBRARIES / package, ignore=shutil.ignore_patterns("*.po"))
    template = release / LIBRARIES / "firmware/settings/template.toml"
    template.write_text(with_image_defaults(template.read_text()))
    shutil.copy(template, release / BLANK_SETTINGS)
    shutil.copy(source / "LICENSE", release)
    (release / VERSION_FILE).write_text(f"{version.to_json()}\n")
    (release / "pyvenv.cfg").write_text(_VENV)
    empty(release / "bin").joinpath("python").symlink_to("/usr/bin/python3")
    (release / "bin/victory-lane").write_text(_LAUNCHER)
    (release / "bin/victory-lane").chmod(0o755)
    _compile(root, debian, LIBRARIES / "engine", LIBRARIES / "firmware")


def with_image_defaults(template: str) -> str:
    """Each example line shows what the box does if it is left alone, and on the image some differ."""
    for section, declarations in DECLARED.items():
        above, heading, below = template.partition(f"\n[{section}]\n")
        for key, setting in declarations.items():
            usual, on_image = (getattr(getattr(each, section), key) for each in (Settings(), IMAGE_DEFAULTS))
            if usual != on_image:
                old, new = (f"# {key} = {setting.load_kind().write(value)}\n" for value in (usual, on_image))
                if old not in below:
                    raise HostError(f"the settings template has no line {old.strip()}")
                below = below.replace(old, new, 1)
        template = above + heading + below
    return template


def add_speech(root: Path, source: Path, cache: Path, python: Path) -> None:
    """espeak-ng speaks the other languages as the game goes: their clips would not fit the download."""
    in_source = partial(run, "env", f"--chdir={source}", python, "-B")

    def render(folder: Path) -> None:
        in_source("-m", "firmware", "speech", "--voice", "piper", "--language", "en", "--out", folder)

    renderer = [source / "firmware/speech" / name for name in ("voices.py", "levels.py", "speed.py", "clip_files.py")]
    copy(cached(cache / "speech", render, in_source("-c", _LIST_PHRASES), *renderer), root / FACTORY / "speech")


def pack(release: Path, squashfs: Path) -> None:
    """For an update file. The box mounts it as it is, so zstd is used, which a Pi unpacks quickly."""
    run("mksquashfs", release, squashfs, "-noappend", "-all-root", "-comp", "zstd", "-Xcompression-level", "9")


def _compile(root: Path, debian: Debian, *folders: Path) -> None:
    """The box cannot write beside its code. Nor can anything change it, so Python need not compare dates."""
    options = ("-q", "--invalidation-mode=unchecked-hash")
    debian.run_inside(root, "python3", "-m", "compileall", *options, *("/" / FACTORY / each for each in folders))
