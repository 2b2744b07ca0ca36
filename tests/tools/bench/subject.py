"""A measured process, seen from outside."""

import re
import select
import socket
import subprocess
import sys
from ast import literal_eval
from pathlib import Path
from time import monotonic

from firmware.settings.model import Pins
from tests.tools.bench.trace import Trace

ROOT = Path(__file__).parents[3]
PATIENCE = 120


class BenchError(Exception):
    """A figure could not be measured."""


class Subject:
    def __init__(self, home, arguments, hertz, driver, environment):
        self.home, self.hertz, self._driver = home, hertz, driver
        self.ready_at = None
        self._log = home / "bus.log"
        self._log.touch()
        self._notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._notices.bind(str(home / "notify"))
        environment |= {"BENCH_HERTZ": str(hertz), "BENCH_LOG": str(self._log), "NOTIFY_SOCKET": str(home / "notify")}
        command = [sys.executable, "-m", "tests.tools.bench.inside", *arguments]
        self.started_at = monotonic()
        self._process = subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT, env=environment
        )

    def ready(self):
        """Waits until the program says that it hears presses."""
        readable = select.select([self._notices, self._process.stdout], [], [], PATIENCE)[0]
        self.ready_at = monotonic()
        if self._notices not in readable or self._notices.recv(64) != b"READY=1":
            raise BenchError("a program did not start")
        return self

    def down(self, button="pop"):
        """Closes a button, and says when. The clock is read out here, so a busy interpreter cannot hide a wait."""
        line = f"down {getattr(Pins(), button)}\n".encode()
        at = monotonic()
        self._process.stdin.write(line)
        return at

    def up(self, button="pop"):
        self._process.stdin.write(f"up {getattr(Pins(), button)}\n".encode())

    def ask(self, name, *arguments):
        """Calls a function of `inside.requests` in the process."""
        self._process.stdin.write(f"{name} {arguments!r}\n".encode())
        answered = select.select([self._process.stdout], [], [], PATIENCE)[0]
        if not (answered and (line := self._process.stdout.readline())):
            raise BenchError(f"a program did not answer {name!r}")
        return literal_eval(line.decode())

    def trace(self):
        return Trace(self._log.read_text(), self._driver, self.hertz)

    def megabytes(self, field):
        """VmRSS or VmHWM."""
        return _number(Path(f"/proc/{self._process.pid}/status"), field) * 1024 / 1e6

    def wake_ups(self):
        """How often its threads have gone to sleep so far, by the kernel's count."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/status")
        return sum(_number(thread, "voluntary_ctxt_switches") for thread in threads)

    def stop(self):
        self._process.kill()
        self._process.wait()
        for handle in (self._process.stdin, self._process.stdout, self._notices):
            handle.close()


def _number(status, field):
    return int(re.search(rf"^{field}:\s*(\d+)", status.read_text(), re.MULTILINE)[1])
