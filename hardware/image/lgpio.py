"""lgpio for the image. Debian has no package of it and PyPI no wheel for this Python, so it is cross-compiled."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from hardware.image.debian import PYTHON, Debian
from hardware.image.host import cached, run, stamp

VERSION = "0.2.2.0"


def build(cache: Path, debian: Debian, python: Path) -> Path:
    """Returns a folder to copy into site-packages."""
    headers = debian.unpacked(f"libpython{PYTHON}-dev")
    return cached(cache / "lgpio", partial(_compile, python, headers / "usr/include"), VERSION, stamp(headers))


def _compile(python: Path, headers: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        inside = partial(run, "env", f"--chdir={work}")
        inside(python, "-m", "pip", "download", "--no-deps", "--no-binary=lgpio", f"lgpio=={VERSION}")
        inside("tar", "--extract", "--strip-components=1", "--file", next(work.glob("lgpio-*")))
        inside("swig", "-python", "-Isrc", "-o", "lgpio_wrap.c", "lgpio.i")
        sources = sorted(file.relative_to(work) for file in (*work.glob("src/lg*.c"), work / "src/rgpiod.c"))
        options = ("-shared", "-fPIC", "-O2", "-s", "-w", "-pthread", f"-ffile-prefix-map={headers}=/usr/include")
        includes = ("-Isrc", f"-I{headers}", f"-I{headers}/python{PYTHON}")
        inside("aarch64-linux-gnu-gcc", *options, *includes, "lgpio_wrap.c", *sources, "-o", folder / "_lgpio.so")
        shutil.copy(work / "lgpio.py", folder)
        (folder / f"lgpio-{VERSION}.dist-info").mkdir()
        shutil.copy(work / "PKG-INFO", folder / f"lgpio-{VERSION}.dist-info/METADATA")
