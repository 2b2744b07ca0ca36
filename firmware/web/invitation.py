"""Where a phone can find the box, as text and as a QR code."""

import fcntl
import socket
import struct
from contextlib import suppress
from pathlib import Path

import segno

from firmware.web.wire import Packet

_GET_INTERFACE_ADDRESS = 0x8915  # SIOCGIFADDR


def make_invitation(host: str, port: int, code: str) -> Packet:
    if host in ("0.0.0.0", "::"):
        host = _own_address()
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    rows = qr_rows(f"http://{address}/{code}".upper())  # capitals make a smaller code
    return {"kind": "invitation", "code": code, "address": address, "qr": rows}


def qr_rows(text: str) -> tuple[str, ...]:
    return tuple("".join(".#"[dark] for dark in row) for row in segno.make_qr(text, error="L").matrix)


def _own_address() -> str:
    """The address of the interface with the widest route. The usual ways need netlink, which systemd denies us."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        routes = [row.split() for row in Path("/proc/net/route").read_text().splitlines()[1:]]
        for interface, *_ in sorted(routes, key=lambda route: (int(route[7], 16).bit_count(), int(route[6]))):
            with suppress(OSError):
                answer = fcntl.ioctl(handle, _GET_INTERFACE_ADDRESS, struct.pack("40s", interface.encode()))
                return socket.inet_ntoa(answer[20:24])
    return f"{socket.gethostname().partition('.')[0]}.local"
