"""`make image-test`: boots the image that `make image` built on an emulated Pi 3. See docs/testing.md."""

import argparse
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from firmware.image.update_file import SUFFIX
from hardware.image import host
from hardware.image.debian import Debian
from tests.tools.image import contents, first_boot, kills, saves, timing, updates, wifi
from tests.tools.image.pi import PiRig
from tests.tools.image.trial import PiTrial

HOST_PACKAGES = ("mmdebstrap", "device-tree-compiler", "e2fsprogs", "mtools", "squashfs-tools", "xz-utils")
STAGES = {  # the others start from the card that the first leaves; then the longest come first
    "first-boot": first_boot.plays_as_flashed,
    "update": updates.a_good_update,
    "network": wifi.the_familys_network,
    "damaged-saves": saves.damaged_saves,
    "hotspot": wifi.a_hotspot,
    "health": first_boot.is_healthy,
    "backup": saves.a_backup_onto_a_new_card,
    "kills": kills.during_the_first_boot,
    "panels": first_boot.finds_other_panels,
    "timing": timing.beside_the_stock_die,
    "damaged-updates": updates.damaged_updates,
    "reports": saves.a_box_that_cannot_start,
    "contents": contents.holds_nothing_of_the_host,
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.tools.image", description=__doc__)
    parser.add_argument("--image", type=Path, help="a .img.xz or .img file (default: the newest in dist/)")
    parser.add_argument(
        "--only", nargs="+", choices=STAGES, default=STAGES, help="without first-boot, uses the card that it last left"
    )
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="guests at a time")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="for the kills and the damage")
    parser.add_argument("--cache", type=Path, default=host.CACHE, help="for QEMU and the guests' files")
    return parser.parse_args()


def _flash(image: Path, card: Path) -> None:
    host.run("env", f"--chdir={image.parent}", "sha256sum", "--check", f"{image.name}.sha256")
    card.parent.mkdir(parents=True, exist_ok=True)
    with card.open("wb") as file:
        subprocess.run(["xz", "--decompress", "--stdout", "--force", "--threads=0", image], stdout=file, check=True)


def _run_stage(rig: PiRig, seed: int, stage: str) -> int:
    trial = PiTrial(stage, rig._replace(folder=rig.folder / stage), rig.folder / "flashed.img", seed)
    return trial.run(STAGES[stage])


def main() -> int | str:
    args, began = _arguments(), time.monotonic()
    built = [*host.OUTPUT.glob("*.img.xz"), *host.OUTPUT.glob("*.img")]
    if not (image := args.image or max(built, key=os.path.getmtime, default=None)):
        return f"there is no image in {host.OUTPUT}: run make image"
    host.install_packages(HOST_PACKAGES, "make image-test")
    host.use_the_hosts_proxy()
    cache, update = args.cache.absolute(), image.with_name(image.name.partition(".img")[0] + SUFFIX)
    rig = PiRig(Debian(cache).qemu(), cache / "test", update.absolute())
    print(f"{image.name}, {image.stat().st_size:,} bytes. Seed {args.seed}", flush=True)
    _flash(image.absolute(), rig.folder / "flashed.img")
    run_stage = partial(_run_stage, rig, args.seed)
    if "first-boot" in args.only and run_stage("first-boot"):
        return "image-test cannot go on without a first boot"
    with ProcessPoolExecutor(args.jobs) as pool:
        failures = sum(pool.map(run_stage, [stage for stage in list(STAGES)[1:] if stage in args.only]))
    print(f"Took {(time.monotonic() - began) / 60:.0f} minutes", flush=True)
    return f"image-test: {failures} failed" if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except host.HostError as error:
        sys.exit(f"image-test: {error}")
