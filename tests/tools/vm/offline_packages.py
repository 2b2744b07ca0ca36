"""What the installer will ask apt and pip for. The guest has no network card, so it gets them in local folders."""

import hashlib
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

from hardware.image.host import cached, run, stamp
from tests.tools.vm import debian

LGPIO = "0.2.2.0"
_PIP = (sys.executable, "-m", "pip", "download")


def debs(folder: Path, base: Path, workshop: Path, plan: str) -> Path:
    """`plan` is what the installer's dry run prints."""
    (line,) = (line for line in plan.splitlines() if "apt-get install" in line)
    wanted = [word for word in line.split()[2:] if word[0] != "-" and "=" not in word and word != "python3-lgpio"]
    return cached(
        folder / "debs", partial(_fetch_debs, base, workshop, wanted), stamp(workshop), Path(__file__), *wanted
    )


def wheels(folder: Path, workshop: Path, clone: Path) -> Path:
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["project"]["optional-dependencies"]["web"]]
    wanted += [*project["build-system"]["requires"], "typing_extensions"]
    guest_python = run("chroot", workshop, "python3", "--version").split()[1]
    return cached(folder / "wheels", partial(_fetch_wheels, wanted, guest_python), guest_python, *wanted)


def _fetch_debs(base: Path, workshop: Path, wanted: list[str], folder: Path) -> None:
    for deb in debian.download(base, *wanted):
        deb.rename(folder / deb.name.replace("%", ""))
    _pack_lgpio(workshop, folder)
    (folder / "Packages").write_text("\n".join(map(_index_entry, folder.glob("*.deb"))))


def _index_entry(deb: Path) -> str:
    data = deb.read_bytes()
    place = f"Filename: ./{deb.name}\nSize: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    return run("dpkg-deb", "--field", deb) + place


def _pack_lgpio(workshop: Path, folder: Path) -> None:
    """Only Raspberry Pi's archive has python3-lgpio, and PyPI has no wheel for Python 3.13, so it is compiled here."""
    with tempfile.TemporaryDirectory(dir=workshop) as name:
        work = Path(name)
        run(*_PIP, "--no-deps", "--no-binary", "lgpio", "--dest", work, f"lgpio=={LGPIO}")
        run("tar", "--extract", "--strip-components=1", "--file", next(work.glob("lgpio-*")), "--directory", work)
        library = "package/usr/lib/python3/dist-packages"
        build = f"PYPI=1 python3 setup.py build --build-lib {library}"
        compile_all = f"python3 -m compileall --invalidation-mode unchecked-hash {library}"
        run("chroot", workshop, "sh", "-c", f"cd /{work.name} && {build} && {compile_all}")
        (work / "package/DEBIAN").mkdir()
        (work / "package/DEBIAN/control").write_text(
            f"Package: python3-lgpio\nVersion: {LGPIO}\nArchitecture: amd64\nMaintainer: vm-test\nDescription: lgpio\n"
        )
        run("dpkg-deb", "--build", work / "package", folder / "python3-lgpio.deb")


def _fetch_wheels(wanted: list[str], guest_python: str, folder: Path) -> None:
    """Only wheels without compiled code, which are all that a Zero W can count on."""
    download = (*_PIP, "--only-binary", ":all:", "--python-version", guest_python, "--dest", str(folder))
    run(*download, *wanted)
    for wheel in [wheel for wheel in folder.iterdir() if not wheel.name.endswith("-none-any.whl")]:
        wheel.unlink()
        same_version = "==".join(wheel.name.split("-")[:2])
        subprocess.run([*download, "--no-deps", "--platform", "any", same_version], capture_output=True)
