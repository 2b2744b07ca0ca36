"""One boot of the guest under QEMU, from power-on to power-off or the cut."""

import base64
import queue
import random
import socket
import subprocess
import threading
from pathlib import Path
from typing import NamedTuple, Self

from tests.tools.vm.card import Card, serve

KERNEL_LINE = "root=/dev/vda rootfstype=ext4 fsck.repair=yes console=ttyS0 quiet mitigations=off cryptomgr.notests"


class Failure(Exception):
    """The guest did not do what it should."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


class Port:
    """A serial port of the guest, as lines. A line that the cut broke off is dropped."""

    def __init__(self, link: socket.socket) -> None:
        self._link = link
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        try:
            for line in self._link.makefile("rb"):
                if line.endswith(b"\n"):
                    self._lines.put(line.decode(errors="replace").strip())
        except ConnectionError:
            pass
        self._lines.put(None)

    def send(self, line: str) -> None:
        try:
            self._link.sendall(line.encode() + b"\n")
        except ConnectionError:
            raise Failure("the guest is off") from None

    def line(self, seconds: float) -> str | None:
        """None if no line comes in time, or if the guest is off and every line has been read."""
        try:
            line = self._lines.get(timeout=max(seconds, 0))
        except queue.Empty:
            return None
        if line is None:
            self._lines.put(None)
        return line

    def close(self) -> None:
        self._reader.join()
        self._link.close()


class Outcome(NamedTuple):
    status: int
    output: str


class Machine:
    def __init__(self, folder: Path, accelerator: str) -> None:
        self.card = Card(folder / "card.img")
        self.console = folder / "console.log"
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        handles = [link.fileno() for link in theirs]
        command = [*qemu(folder, accelerator), *_devices(folder, self.console, *handles)]
        self._qemu = subprocess.Popen(command, pass_fds=handles, stdin=subprocess.DEVNULL)
        for link in theirs:
            link.close()
        self._disk = threading.Thread(target=serve, args=(self.card, ours[0]), daemon=True)
        self._disk.start()
        self._agent, self.probe = Port(ours[1]), Port(ours[2])
        self._agent_ready = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()
        self._agent.close()
        self.probe.close()
        self.card.close()

    @property
    def is_on(self) -> bool:
        return self._qemu.poll() is None

    def attempt(self, command: str, seconds: float = 300) -> Outcome:
        """Runs a shell command as root."""
        self._agent_command(command)
        answer = self._agent.line(seconds)
        if answer is None:
            raise Failure(f"no answer in {seconds} s to: {command}")
        status, _, output = answer.partition(" ")
        return Outcome(int(status), base64.b64decode(output).decode(errors="replace").strip())

    def run(self, command: str, seconds: float = 300) -> str:
        status, output = self.attempt(command, seconds)
        expect(status == 0, f"status {status} from: {command}\n{output}")
        return output

    def cut_power(self, survival: float, chance: random.Random) -> int:
        """Returns the number of written sectors that the card lost."""
        self._kill()
        return self.card.lose_power(survival, chance)

    def log(self) -> str:
        return self.attempt("journalctl --boot --unit victory-lane --lines 20 --no-pager", 60).output

    def shut_down(self) -> None:
        self._agent_command("systemctl poweroff")
        expect(self.turns_itself_off(120), "the guest did not shut down")

    def turns_itself_off(self, seconds: float) -> bool:
        try:
            status = self._qemu.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        return status == 0 and "reboot: Power down" in self.console.read_text(errors="replace")

    def _agent_command(self, command: str) -> None:
        if not self._agent_ready:
            expect(self._agent.line(300) == "ready", f"the guest did not boot: see {self.console}")
            self._agent_ready = True
        self._agent.send(base64.b64encode(command.encode()).decode())

    def _kill(self) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._disk.join()


def qemu(folder: Path, accelerator: str) -> list[str]:
    return [
        *("qemu-system-x86_64", "-accel", accelerator, "-smp", "1", "-m", "512"),
        *("-cpu", "Nehalem"),  # lgpio's wheel uses SSE4.1, which QEMU's default lacks
        *("-nodefaults", "-display", "none", "-nic", "none", "-no-reboot"),
        *("-kernel", f"{folder}/vmlinuz", "-initrd", f"{folder}/initrd.img"),
    ]


def _devices(folder: Path, console: Path, card: int, agent: int, probe: int) -> list[str]:
    return [
        *("-append", KERNEL_LINE, "-device", "virtio-rng-pci", "-serial", f"file:{console}"),
        *("-chardev", f"socket,id=agent,fd={agent}", "-serial", "chardev:agent"),
        *("-chardev", f"socket,id=probe,fd={probe}", "-serial", "chardev:probe"),
        *("-drive", f"if=virtio,cache=writeback,format=raw,file.driver=nbd,file.server.type=fd,file.server.str={card}"),
        *("-drive", f"if=virtio,format=raw,file={folder}/boot.img"),
    ]


def best_accelerator(folder: Path) -> str:
    """KVM if it boots the kernel. Inside another virtual machine it may open, and then run nothing."""
    command = [*qemu(folder, "kvm"), "-append", "panic=-1"]  # with no disk the kernel gives up, and QEMU exits
    try:
        return "tcg" if subprocess.run(command, capture_output=True, timeout=10).returncode else "kvm"
    except subprocess.TimeoutExpired:
        return "tcg"
