"""Runs `stock DRIVER` or a `victory-lane` command on the modelled bus, with presses from standard input."""

import _thread
import os
import sys

from tests.tools.bench.inside import pins
from tests.tools.bench.inside.bus import Bus


def listen():
    """Edges arrive on a thread of their own, as lgpio's do. When the bench goes, so does this process."""
    try:
        for line in sys.stdin:
            name, _, rest = line.partition(" ")
            if name in ("down", "up"):
                pins.drive(int(rest), name == "down")
            else:
                from ast import literal_eval

                from tests.tools.bench.inside import requests

                print(repr(getattr(requests, name)(*literal_eval(rest))), flush=True)
    except Exception:
        sys.excepthook(*sys.exc_info())
    os._exit(1)


def stock(driver):
    from tests.tools.bench.inside import stock_die

    def ready_then_pause(pause=stock_die.pause):
        import _socket

        _socket.socket(_socket.AF_UNIX, _socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
        pause()

    stock_die.pause = ready_then_pause
    stock_die.main(driver)


def firmware(arguments):
    from firmware.commands.cli import main
    from firmware.devices import pins as header

    header.header_chip = lambda: 0
    return main(arguments)


Bus(int(os.environ["BENCH_HERTZ"]), os.open(os.environ["BENCH_LOG"], os.O_WRONLY | os.O_APPEND)).install()
pins.install()
_thread.start_new_thread(listen, ())
sys.exit(stock(sys.argv[2]) if sys.argv[1] == "stock" else firmware(sys.argv[1:]))
