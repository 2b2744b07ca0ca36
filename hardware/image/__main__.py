"""`make image`: builds the card image, its checksum and the update file from a commit. See docs/image.md."""

import argparse
import hashlib
import os
import shutil
import sys
import time
from pathlib import Path

from firmware.image.helper import BLANK_SETTINGS
from firmware.image.update_file import SUFFIX, Version, write_update
from hardware.image import card, host, kernel, lgpio, licences, release, root
from hardware.image.debian import Debian
from hardware.image.host import CACHE, OUTPUT, REPO, HostError, check_out, copy, empty, run

HOST_PACKAGES = (
    *("mmdebstrap", "arch-test", "debian-archive-keyring", "git", "python3-venv", "kmod", "cpio"),
    *("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "swig", "device-tree-compiler"),
    *("fdisk", "dosfstools", "mtools", "e2fsprogs", "squashfs-tools", "xz-utils"),
)
LARGEST_DOWNLOAD = 400_000_000


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m hardware.image", description=__doc__)
    parser.add_argument("--commit", default="HEAD", help="the version to build")
    parser.add_argument("--out", type=Path, default=OUTPUT, help="the folder for the results")
    parser.add_argument("--cache", type=Path, default=CACHE, help="keeps what the next build can use again")
    parser.add_argument("--no-compression", action="store_true", help="leave the image as a .img, which is quicker")
    return parser.parse_args()


def _step(what: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {what}", flush=True)


def _read_version(commit: str) -> Version:
    name, made = run("git", "-C", REPO, "show", "--no-patch", "--format=%cs-%h %ct", f"{commit}^{{commit}}").split()
    return Version(name, int(made), root.KIND)


def _build_root(tree: Path, source: Path, cache: Path, debian: Debian, version: Version) -> None:
    _step("Debian")
    copy(debian.root(), tree)
    kernel.add_modules(tree, debian.kernel())
    copy(debian.unpacked("raspi-firmware") / "usr/lib/firmware", tree / "usr/lib/firmware")
    for package in _unpacked(debian):
        copy(package / "usr/share/doc", tree / "usr/share/doc")
    _step("The game and its libraries")
    requirements = release.read_requirements(source)
    python = release.make_tools(cache, requirements)
    wanted = [*requirements["always"], *requirements["web"]]
    release.add_libraries(tree, cache, debian, python, wanted, lgpio.build(cache, debian, python))
    release.add_program(tree, source, debian, version)
    _step("The English voice")
    release.add_speech(tree, source, cache, python)
    root.configure(tree, source, debian)


def _unpacked(debian: Debian) -> list[Path]:
    """Their scripts would build an initramfs and a boot partition of their own."""
    return [debian.kernel(), debian.unpacked("raspi-firmware")]


def _build_boot(boot: Path, tree: Path, source: Path, debian: Debian, version: Version) -> None:
    factory, (linux, pi_firmware) = tree / release.FACTORY, _unpacked(debian)
    copy(source / "systemd/image/boot", boot)
    kernel.add_boot_files(boot, tree, linux, pi_firmware, source / "systemd/image", boot.parent)
    shutil.copy(factory / BLANK_SETTINGS, boot)
    listing = licences.list_packages(tree, _unpacked(debian), factory / release.LIBRARIES, version.name)
    (boot / "packages.txt").write_text(listing)


def _compress(image: Path) -> Path:
    run("xz", "--threads=0", "--force", image)
    download = image.with_suffix(".img.xz")
    if (size := download.stat().st_size) >= LARGEST_DOWNLOAD:
        raise HostError(f"{download} has {size:,} bytes, and must stay under {LARGEST_DOWNLOAD:,}")
    return download


def _write_checksum(file: Path) -> Path:
    """In the form that `sha256sum --check` reads."""
    with file.open("rb") as data:
        checksum = hashlib.file_digest(data, "sha256").hexdigest()
    path = file.with_name(f"{file.name}.sha256")
    path.write_text(f"{checksum}  {file.name}\n")
    return path


def build(args: argparse.Namespace) -> list[Path]:
    host.install_packages(HOST_PACKAGES, "make image")
    host.use_the_hosts_proxy()
    os.umask(0o022)
    cache, version = args.cache.absolute(), _read_version(args.commit)
    work = empty(cache / "work")
    source, debian, tree, boot = check_out(args.commit, work / "source"), Debian(cache), work / "root", work / "boot"
    _build_root(tree, source, cache, debian, version)
    _build_boot(boot, tree, source, debian, version)

    args.out.mkdir(parents=True, exist_ok=True)
    image, update, listing = (
        args.out / f"victory-lane-{version.name}{end}" for end in (".img", SUFFIX, ".packages.txt")
    )
    shutil.copy(boot / "packages.txt", listing)
    _step("The update file")
    release.pack(tree / release.FACTORY, work / "release.squashfs")
    write_update(update, version, work / "release.squashfs")
    _step("The card")
    card.pack(image, boot, tree, work)
    shutil.rmtree(work)
    image = image if args.no_compression else _compress(image)
    return [image, _write_checksum(image), update, listing]


if __name__ == "__main__":
    try:
        for result in build(_arguments()):
            print(f"{result.stat().st_size:>13,} bytes  {result}")
    except HostError as error:
        sys.exit(f"make image: {error}")
