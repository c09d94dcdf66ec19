"""A Pi's kernel as lgpio meets it through shim.c: version 2 of the GPIO character device, and spidev."""

import errno
import select
import socket
import struct
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from threading import RLock, Thread

from firmware.emulators import EmulatedADC

# The flags of linux/gpio.h
USED, INPUT, OUTPUT, RISING, FALLING, PULL_UP, PULL_DOWN, NO_PULL = 1, 4, 8, 16, 32, 256, 512, 1024
_SPI_PINS = {7, 8}  # the kernel's own while SPI is on
_FASTEST = 1_350_000  # hertz that an MCP3008 takes at 2.7 V


@dataclass(frozen=True)
class Model:
    """`chips` are labels by number, and `header` is the number of the one with the header's pins."""

    name: str
    revision: int
    chips: dict
    header: int
    blinka: str


_EXPANDER = "raspberrypi-exp-gpio"
_BANKS = [f"gpio-brcmstb@107d{address}" for address in ("508500", "508520", "517c00", "517c20")]
MODELS = {
    "3": Model(
        "3 Model B Rev 1.2", 0xA02082, {0: "pinctrl-bcm2835", 1: "brcmvirt-gpio", 2: _EXPANDER}, 0, "3B"
    ),
    "4": Model("4 Model B Rev 1.4", 0xC03114, {0: "pinctrl-bcm2711", 1: _EXPANDER}, 0, "4B"),
    "5": Model("5 Model B Rev 1.0", 0xD04170, {0: "pinctrl-rp1", **dict(enumerate(_BANKS, 10))}, 0, "5"),
    "5, early kernel": Model(
        "5 Model B Rev 1.0", 0xD04170, dict(enumerate([*_BANKS, "pinctrl-rp1"])), 4, "5"
    ),
}


@dataclass
class _File:
    """An open gpiochip, line or spidev."""

    connection: socket.socket
    chip: int | None = None
    pin: int | None = None
    flags: int = 0
    spi: str | None = None
    spi_mode: int = 0
    hertz: int = 125_000_000


class Kernel:
    """A context manager. `busy` pins are another program's; a pin keeps its level when it is released."""

    def __init__(self, root, model):
        self.root, self.model = root, model
        self.adc = EmulatedADC()
        self.busy, self.grounded = set(_SPI_PINS), set()
        self.levels, self.rises = Counter(), Counter()
        self._files, self._lock = {}, RLock()
        contents = {f"dev/gpiochip{number}": b"" for number in model.chips} | {
            "dev/spidev0.0": b"",
            "dev/spidev0.1": b"",
            "proc/device-tree/system/linux,revision": model.revision.to_bytes(4),
            "sys/firmware/devicetree/base/model": f"Raspberry Pi {model.name}\0".encode(),
        }
        for name, content in contents.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)

    def __enter__(self):
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._socket.bind(str(self.root / "kernel"))
        self._socket.listen()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._socket.close()
        for file in self._files.values():
            file.connection.close()

    def open_files(self):
        with self._lock:
            closed = select.select([file.connection for file in self._files.values()], [], [], 0)[0]
            self._files = {key: file for key, file in self._files.items() if file.connection not in closed}
            for connection in closed:
                connection.close()
            return list(self._files.values())

    def claimed(self, chip=None):
        """The lines by pin."""
        chip = self.model.header if chip is None else chip
        return {file.pin: file for file in self.open_files() if file.chip == chip and file.pin is not None}

    def ground(self, pin, closed):
        """A button's contact."""
        with self._lock:
            line = self.claimed()[pin]
            before = self._level(line)
            (self.grounded.add if closed else self.grounded.discard)(pin)
            if self._level(line) != before and line.flags & (FALLING if before else RISING):
                line.connection.send(struct.pack("QII32x", time.monotonic_ns(), 2 if before else 1, pin))

    def _level(self, line):
        if line.flags & OUTPUT:
            return self.levels[line.pin]
        return int(bool(line.flags & PULL_UP) and line.pin not in self.grounded)

    def _serve(self):
        with suppress(OSError):
            while True:
                self._answer(self._socket.accept()[0])

    def _answer(self, connection):
        with self._lock, suppress(ConnectionError, struct.error):  # the caller was killed
            message = connection.recv(4096)
            new, old, request = struct.unpack_from("3Q", message)
            data, opened, error = bytearray(message[24:]), None, 0
            try:
                opened = self._ioctl(self._files.get(old), request, data) if request else self._open(data)
            except OSError as refusal:
                error = refusal.errno
            connection.send(struct.pack("i", error) + data)
            if opened:
                self._files[new] = _File(connection, **opened)
                return
        connection.close()

    def _open(self, path):
        path = path.decode()
        (self.root / path[1:]).stat()
        return {"spi": path} if "spidev" in path else {"chip": int(path.removeprefix("/dev/gpiochip"))}

    def _ioctl(self, file, request, data):
        """Answers in `data`, and returns what it opened."""
        _refuse(not file, errno.EBADF)
        match "spi" if file.spi else "chip" if file.pin is None else "line", request & 0xFFFF:
            case "chip", 0xB401:
                name, label = f"gpiochip{file.chip}".encode(), self.model.chips[file.chip].encode()
                struct.pack_into("32s32sI", data, 0, name, label, self._size(file.chip))
            case "chip", 0xB405:
                line = self.claimed(file.chip).get(struct.unpack_from("I", data, 64)[0])
                struct.pack_into("Q", data, 72, line.flags | USED if line else INPUT)
            case "chip", 0xB407:
                return self._claim(file.chip, data)
            case "line", 0xB40E:
                struct.pack_into("Q", data, 0, self._level(file))
            case "line", 0xB40F:
                _refuse(not file.flags & OUTPUT, errno.EPERM)
                self._drive(file.chip, file.pin, data[0] & 1)
            case "spi", 0x6B00:
                heard = file.spi.endswith("0.1") and file.spi_mode in (0, 3) and file.hertz <= _FASTEST
                data[:] = self.adc.transfer(data) if heard else bytes(len(data))
            case "spi", 0x6B01:
                file.spi_mode = data[0]
            case "spi", 0x6B03:
                _refuse(data[0] != 8, errno.EINVAL)
            case "spi", 0x6B04:
                file.hertz = struct.unpack("I", data)[0]
            case _:
                _refuse(True, errno.EINVAL)
        return None

    def _size(self, chip):
        return 54 if chip == self.model.header else 32

    def _claim(self, chip, request):
        pin, flags, level, count = struct.unpack_from("I284xQ32xQ224xI", request)
        pulls = (flags & (PULL_UP | PULL_DOWN | NO_PULL)).bit_count()
        directions = (flags & (INPUT | OUTPUT)).bit_count()
        _refuse(count != 1 or pin >= self._size(chip) or not pulls <= directions <= 1, errno.EINVAL)
        _refuse(flags & (RISING | FALLING) and not flags & INPUT, errno.EINVAL)
        _refuse(pin in self.busy or pin in self.claimed(chip), errno.EBUSY)
        if flags & OUTPUT:
            self._drive(chip, pin, level & 1)
        return {"chip": chip, "pin": pin, "flags": flags}

    def _drive(self, chip, pin, level):
        if chip == self.model.header:
            self.rises[pin] += level > self.levels[pin]
            self.levels[pin] = level


def _refuse(condition, number):
    if condition:
        raise OSError(number, "")
