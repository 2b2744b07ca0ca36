"""Judges a card after a cut without booting it: the host replays its journal, and runs the box's commands from it."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.tools.vm.history import Pops, actions
from tests.tools.vm.image import ROOT_AT

# The same lines are run on a recovered card and in a booted guest.
QUESTIONS = """
export PYTHONDONTWRITEBYTECODE=1 PATH=/usr/local/bin:/usr/bin
echo @program; (cd /opt/victory-lane/current && find . -type f -print0 | sort -z | xargs -0 cat) | cksum
cksum /etc/systemd/system/multi-user.target.wants/victory-lane.service
echo @record; victory-lane export
echo @save; victory-lane doctor 2>&1 | grep ' Save: '; ls /var/lib/victory-lane | grep '^damaged-'
echo @end
"""
_RECOVER = f"""
root=$(losetup --find --show --offset {ROOT_AT} "$1") || exit
trap 'losetup --detach "$root"' EXIT
e2fsck -y "$root" 2>&1
[ $? -le 1 ] && mount "$root" "$2" && chroot "$2" /bin/sh -c "$3"
"""


class AfterCut(NamedTuple):
    """What a cut has left."""

    program: str  # checksums of the installed release and of its unit
    actions: Pops
    save: str  # doctor's line about it, and the files that have been set aside

    @property
    def damaged(self) -> bool:
        return not self.save.startswith("ok ") or "\n" in self.save


def read_answers(text: str) -> AfterCut:
    def between(start: str, end: str) -> str:
        return text.partition(f"@{start}\n")[2].partition(f"@{end}")[0].strip()

    return AfterCut(between("program", "record"), actions(between("record", "save")), between("save", "end"))


def recover(image: Path, meddling: str = ":") -> AfterCut:
    """Changes the image, as a boot would. The mount lasts only as long as its own namespace."""
    place = image.with_suffix(".root")
    place.mkdir(exist_ok=True)
    script = meddling + QUESTIONS
    command = ["unshare", "--mount", "--net", "sh", "-c", _RECOVER, "sh", str(image), str(place), script]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if "@end" not in done.stdout:
        return AfterCut("", (), f"the card cannot be read: {done.stdout.strip()}")
    return read_answers(done.stdout)
