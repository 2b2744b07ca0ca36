"""What `make vm-test` and `make image-test` share: one boot under QEMU, with guest/agent.sh on a serial port."""

import base64
import signal
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.port import Port
from tests.tools.vm.wires import Wires

GUEST_FILES = Path(__file__).parent / "guest"


class Outcome(NamedTuple):
    status: int
    output: str


class QemuGuest:
    image: Path  # its card
    console: Path
    wires: Wires
    boot_seconds = 300
    rests_between_commands = False

    def _start(self, command: Sequence[str | Path], agent: socket.socket, theirs: Sequence[socket.socket]) -> None:
        """`theirs` are QEMU's ends of the sockets."""
        command = ["setpriv", "--pdeathsig", "KILL", *command]  # or a guest would outlive a run that is killed
        self._qemu = subprocess.Popen(command, pass_fds=[link.fileno() for link in theirs], stdin=subprocess.DEVNULL)
        for link in theirs:
            link.close()
        self._agent, self._agent_ready = Port(agent), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._agent.close()

    @property
    def is_on(self) -> bool:
        return self._qemu.poll() is None

    def attempt(self, command: str, seconds: float = 300) -> Outcome:
        """Runs a shell command as root."""
        self._order(command)
        answer = self._agent.line(seconds)
        if self.rests_between_commands:
            self._qemu.send_signal(signal.SIGSTOP)
        if answer is None:
            raise Failure(f"no answer in {seconds} s to: {command[:200]}")
        self.wires.catch_up()
        status, _, output = answer.partition(" ")
        return Outcome(int(status), base64.b64decode(output).decode(errors="replace").strip())

    def run(self, command: str, seconds: float = 300) -> str:
        status, output = self.attempt(command, seconds)
        expect(status == 0, f"status {status} from: {command[:200]}\n{output}")
        return output

    def log(self) -> str:
        try:
            return self.attempt("journalctl --boot --unit 'victory-lane*' --lines 20 --no-pager", 60).output
        except Failure:
            return f"see {self.console}"

    def shut_down(self) -> None:
        self._order("systemctl poweroff")
        expect(self.turns_itself_off(120), "the guest did not shut down")

    def turns_itself_off(self, seconds: float) -> bool:
        try:
            status = self._qemu.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        return status == 0 and "reboot: Power down" in self.console.read_text(errors="replace")

    def kill(self) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self.wires.catch_up()

    def _order(self, command: str) -> None:
        self._qemu.send_signal(signal.SIGCONT)
        if not self._agent_ready:
            expect(self._agent.line(self.boot_seconds) == "ready", f"the guest did not boot: see {self.console}")
            self._agent_ready = True
        self._agent.send(base64.b64encode(command.encode()).decode())
