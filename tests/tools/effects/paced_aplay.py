"""Stands in for aplay and a sound card, in real time. Like aplay, it reads one period, and waits for room for it.

For each period it logs when that begins to be heard, and its bytes.
"""

import os
import sys
import time

HEADER_BYTES = 44


def option(name):
    return next(int(each.partition("=")[2]) / 1e6 for each in sys.argv if each.startswith(f"--{name}="))


def read(count):
    data = b""
    while len(data) < count:
        data += os.read(0, count - len(data)) or sys.exit()
    return data


if __name__ == "__main__":
    buffer, period = option("buffer-time"), option("period-time")
    bytes_a_second = int.from_bytes(read(HEADER_BYTES)[28:32], "little")
    chunk = round(period * bytes_a_second / 2) * 2
    heard_at = time.monotonic()
    with open(os.environ["APLAY_LOG"], "a", buffering=1) as log:
        while data := read(chunk):
            heard_at = max(heard_at, time.monotonic())
            time.sleep(max(heard_at + period - buffer - time.monotonic(), 0))
            print(heard_at, data.hex(), file=log)
            heard_at += chunk / bytes_a_second
