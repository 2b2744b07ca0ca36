"""The server's process. The box starts it with two open sockets: one to the box, and one that listens."""

import asyncio
import ctypes
import logging
import signal
import socket
import sys

from firmware.web.server import serve

_PR_SET_PDEATHSIG = 1

if __name__ == "__main__":
    if sys.platform == "linux":  # die with the box, even if we are too stuck to see the connection close
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    logging.basicConfig(format="page: %(message)s")
    connection, listener = (socket.socket(fileno=int(handle)) for handle in sys.argv[1:])
    asyncio.run(serve(connection, listener))
