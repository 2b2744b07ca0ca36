"""Commands on the build host, and folders that are made again only when what they were made from has changed."""

import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

REPO = Path(__file__).parents[2]
OUTPUT = REPO / "dist"
CACHE = Path("/var/cache/victory-lane-image")


class HostError(RuntimeError):
    """The message says what is missing, or which command failed and what it printed."""


def run(*command: str | Path, given: str | None = None) -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    if done.returncode:
        raise HostError(f"{shlex.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def copy(source: Path, target: Path) -> None:
    """A folder is merged into one that is there already."""
    run("cp", "--archive", "--sparse=always", "--no-target-directory", source, target)


def empty(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def stamp(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.stamp")


def cached(folder: Path, make: Callable[[Path], None], *sources: str | Path) -> Path:
    """Has `make` fill the folder, unless it was last filled from the same texts and files."""
    texts = [source.read_text() if isinstance(source, Path) else source for source in sources]
    wanted = hashlib.sha256(repr(texts).encode()).hexdigest()
    if not (folder.exists() and stamp(folder).exists() and stamp(folder).read_text() == wanted):
        stamp(folder).unlink(missing_ok=True)
        make(empty(folder))
        stamp(folder).write_text(wanted)
    return folder


def check_out(commit: str, folder: Path) -> Path:
    """A commit and not the working tree, so that a result belongs to one version of the code."""
    with tempfile.NamedTemporaryFile() as archive:
        run("git", "-C", REPO, "-c", "tar.umask=022", "archive", "--output", archive.name, commit)
        run("tar", "--extract", "--file", archive.name, "--directory", empty(folder))
    return folder


def install_packages(packages: Sequence[str], purpose: str) -> None:
    """Installs those that are missing. Without root or apt, it names them."""
    if not shutil.which("apt-get"):
        raise HostError(f"{purpose} needs a Debian host, with these packages: {' '.join(packages)}")
    missing = [package for package in packages if not _is_installed(package)]
    if os.geteuid():
        would_install = f", and will install {' '.join(missing)}" if missing else ""
        raise HostError(f"run {purpose} with sudo: it needs root{would_install}")
    if missing:
        print(f"Installing {' '.join(missing)}", flush=True)
        run("apt-get", "update")
        run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "--yes", "--no-install-recommends", *missing)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def debian_mirror(label: str = "Debian", variable: str = "DEBIAN_MIRROR") -> str:
    """The mirror that the environment variable names, or else the one that this computer's apt uses."""
    if named := os.environ.get(variable):
        return named
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}").split()
    if not found:
        raise HostError(f"apt knows no {label} mirror: run apt-get update, or name one in {variable}")
    return found[0]


def use_the_hosts_proxy() -> None:
    if proxy := run("apt-config", "dump", "--format", "%v", "Acquire::http::Proxy").strip():
        os.environ.setdefault("http_proxy", proxy)
