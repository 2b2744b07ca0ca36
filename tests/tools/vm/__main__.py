"""`make vm-test`: installs into a Debian guest, plays the box there, and cuts its power. See docs/testing.md."""

import argparse
import os
import random
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from hardware.image.host import REPO, run
from tests.tools.vm import debian, image
from tests.tools.vm.machine import Rig
from tests.tools.vm.stages import STAGES
from tests.tools.vm.trial import Trial

PROGRAMS = ("apt-get", "debootstrap", "e2fsck", "git", "losetup", "mke2fs", "qemu-system-x86_64", "setpriv", "unshare")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.tools.vm", description=__doc__)
    parser.add_argument("--suite", choices=debian.SUITES, default="bookworm")
    parser.add_argument(
        "--only", nargs="+", choices=STAGES, default=STAGES, help="without install, uses the last install's card"
    )
    parser.add_argument("--commit", default="HEAD", help="the version to install")
    parser.add_argument("--cuts", type=_count, default=200, help="shared among the stages that cut")
    parser.add_argument("--jobs", type=_count, default=min(os.cpu_count() or 1, 4), help="guests at a time")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="for the presses and the cuts")
    parser.add_argument("--kvm", action="store_true", help="use KVM, which can hang a host that is a virtual machine")
    parser.add_argument("--folder", type=Path, default=Path("/var/cache/victory-lane-vm"), help="for the guest's files")
    return parser.parse_args()


def _run_stage(folder: Path, args: argparse.Namespace, stage: str) -> int:
    rig = Rig(folder, folder / "stages" / stage, kvm=args.kvm)
    return Trial(stage, rig, folder / "installed.img", args.seed, args.cuts).run(STAGES[stage])


def main() -> int | str:
    args, began = _arguments(), time.monotonic()
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        return f"vm-test needs these programs: {', '.join(missing)}"
    if os.geteuid():
        return "vm-test needs root, for debootstrap and to mount cards"
    folder = args.folder.absolute() / args.suite
    if "install" in args.only:
        commit = run("git", "-C", REPO, "rev-parse", "--short", args.commit).strip()
        print(f"Building a {args.suite} guest from commit {commit} in {folder}", flush=True)
        image.build(folder, args.suite, commit)
    elif not (folder / "installed.img").exists():
        return f"there is no installed guest in {folder} yet: add install to --only"
    print(f"Seed {args.seed}", flush=True)
    run_stage = partial(_run_stage, folder, args)
    if "install" in args.only and run_stage("install"):
        return "vm-test cannot go on without an install"
    with ProcessPoolExecutor(args.jobs) as pool:
        failures = sum(pool.map(run_stage, [stage for stage in STAGES if stage in args.only and stage != "install"]))
    print(f"Took {(time.monotonic() - began) / 60:.0f} minutes", flush=True)
    return f"vm-test: {failures} failed" if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except RuntimeError as error:
        sys.exit(f"vm-test: {error}")
