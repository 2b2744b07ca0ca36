"""The page's listening socket."""

import errno
import socket

from firmware.message import Message, message


class Listener:
    """The box holds the port, so a browser that connects while the server is starting waits and is not refused."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.socket: socket.socket | None = None

    def open_at_boot(self) -> Message | None:
        """Returns only a problem with the port. The host's address may still come, once the network is up."""
        is_address = ":" in self.host or self.host[-1].isdigit()
        problem = self.open() if is_address else None  # looking up a name could hold up the boot
        return None if problem == self._wrong_host() else problem

    def open(self) -> Message | None:
        """Returns the problem, if the socket cannot be opened."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            self.socket = socket.create_server((self.host, self.port), family=family, dualstack_ipv6=self.host == "::")
        except (OSError, ValueError) as error:
            match getattr(error, "errno", None):
                case errno.EADDRINUSE:
                    return message("no-page.port-taken", port=self.port)
                case errno.EACCES:
                    return message("no-page.port-forbidden", port=self.port)
            return self._wrong_host()
        self.port = self.socket.getsockname()[1]
        return None

    def close(self) -> None:
        if self.socket:
            self.socket.close()
            self.socket = None

    def _wrong_host(self) -> Message:
        return message("no-page.wrong-host", host=self.host)
