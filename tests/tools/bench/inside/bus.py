"""Stands in for the kernel's I2C driver, below the real smbus2. A transfer takes its wire time and is logged."""

import os
from time import monotonic, process_time, sleep, thread_time

import smbus2
from smbus2 import smbus2 as kernel

BITS_PER_BYTE = 9
_OFF, _ON = 0xAE, 0xAF


class Bus:
    def __init__(self, hertz, log):
        self._byte_seconds, self._log = BITS_PER_BYTE / hertz, log
        self._own_cpu = 0.0
        self._on = False

    def install(self):
        real = smbus2.SMBus
        smbus2.SMBus = lambda port: real(os.devnull)
        kernel.ioctl = self._ioctl

    def _ioctl(self, handle, request, argument):
        entered = thread_time()
        cpu = process_time() - self._own_cpu
        if request == kernel.I2C_RDWR:
            for message in argument.msgs[: argument.nmsgs]:
                self._write(bytes(message), cpu)
        elif request == kernel.I2C_SMBUS and argument.read_write == kernel.I2C_SMBUS_READ:
            argument.data.contents.byte = 0 if self._on else 0x40
            self._carry("read", bytes(3), cpu)  # the register, the address again, and the answer
        elif request == kernel.I2C_SMBUS:
            block = bytes(argument.data.contents.block)
            self._write(bytes([argument.command]) + block[1 : 1 + block[0]], cpu)
        self._own_cpu += thread_time() - entered

    def _write(self, data, cpu):
        if data[0] == 0 and data[1] in (_OFF, _ON):
            self._on = data[1] == _ON
        self._carry("write", data, cpu)

    def _carry(self, kind, data, cpu):
        """The address byte comes before `data`. Like the real call, this lets other threads run meanwhile."""
        ends = monotonic() + (1 + len(data)) * self._byte_seconds
        os.write(self._log, f"{kind} {ends} {cpu} {data.hex()}\n".encode())
        sleep(max(ends - monotonic(), 0))
