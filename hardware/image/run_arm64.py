"""Runs a command in a namespace in which arm64 programs run, so that the host's own table of formats is untouched.

Usage, as root: run_arm64.py QEMU_AARCH64 COMMAND...
"""

import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path

_NEW_USERS, _NEW_MOUNTS = 0x10000000, 0x20000  # for unshare(2)
_FORMATS = Path("/proc/sys/fs/binfmt_misc")
_ELF_HEADER = r"\x7fELF\x02\x01\x01" + r"\x00" * 9 + r"\x02\x00\xb7\x00"
_ELF_MASK = r"\xff" * 7 + r"\x00" + r"\xff" * 8 + r"\xfe\xff\xff\xff"
_ADVICE = "arm64 programs do not run here: use Linux 6.7 or newer, or install qemu-user-static and binfmt-support"


def _map_every_user(child: int) -> int:
    """Only a process outside the namespace may do that. The child has stopped itself to wait for it."""
    if not os.WIFSTOPPED(os.waitpid(child, os.WUNTRACED)[1]):
        return 1
    for table in ("uid_map", "gid_map"):
        Path(f"/proc/{child}/{table}").write_text("0 0 65536")
    os.kill(child, signal.SIGCONT)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def main(qemu: str, *command: str) -> int | str:
    if child := os.fork():
        return _map_every_user(child)
    if ctypes.CDLL(None).unshare(_NEW_USERS | _NEW_MOUNTS):
        return _ADVICE
    signal.raise_signal(signal.SIGSTOP)
    for arguments in (["--make-rprivate", "/"], ["-t", "binfmt_misc", "none", str(_FORMATS)]):
        if subprocess.run(["mount", *arguments]).returncode:
            return _ADVICE
    (_FORMATS / "register").write_text(f":aarch64:M::{_ELF_HEADER}:{_ELF_MASK}:{qemu}:FP")
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
