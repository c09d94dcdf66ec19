"""A TCA9548A multiplexer with magnetometers on its ports."""

import errno
from collections.abc import Sequence

from firmware.emulators import mmc5603
from firmware.emulators.mmc5603 import EmulatedMMC5603
from firmware.emulators.wires import I2CBus, bus_error

ADDRESS = 0x70


class EmulatedTCA9548A(I2CBus):
    """Its one register, `ports`, has a bit for each port that is joined to the bus."""

    def __init__(self, sensors: Sequence[EmulatedMMC5603]) -> None:
        self.sensors = sensors
        self.connected = True
        self.glitches = 0  # transfers to come that break off
        self.ports = 0
        self.transfers = 0

    def brown_out(self) -> None:
        """The tray's lead comes off for a moment. The sensors have their power through it too."""
        self.ports = 0
        for sensor in self.sensors:
            sensor.brown_out()

    def transfer(self, address: int, sent: bytes, count: int) -> bytes:
        self.transfers += 1
        if not self.connected:
            raise bus_error(errno.ENXIO)
        joined = [sensor for port, sensor in enumerate(self.sensors) if self.ports >> port & 1]
        if any(sensor.shorted for sensor in joined):  # not even the port can be closed any more
            raise bus_error(errno.ETIMEDOUT)
        if address == ADDRESS:
            _glitch(self)
            self.ports = sent[-1] if sent else self.ports
            return bytes([self.ports]) * count
        answering = [sensor for sensor in joined if address == mmc5603.ADDRESS and sensor.answers]
        if not answering:
            raise bus_error(errno.ENXIO)
        answer = (1 << 8 * count) - 1
        for sensor in answering:  # when several speak at once, a 0 wins
            _glitch(sensor)
            sensor.write(sent)
            answer &= int.from_bytes(sensor.read(count)) if count else 0
        return answer.to_bytes(count)


def _glitch(chip: EmulatedTCA9548A | EmulatedMMC5603) -> None:
    if chip.glitches > 0:
        chip.glitches -= 1
        raise bus_error(errno.EIO)
