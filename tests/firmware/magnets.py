"""A still field with habits other than the emulator's: a turned, shuffled board and a plain dipole."""

import numpy as np

from wiring.tray import sensor_places

COLOURS = ["green", "red", "yellow", "blue"]


class StillBox:
    """`colours` run clockwise from the back left. `moment` is in A·m², and its sign is the pole."""

    def __init__(self, seed, sensors=6, moment=0.06, sideways=False, tilt=0.25, spread=300):
        self.lot = lot = np.random.default_rng(seed)
        self.sensors, self.moment, self.sideways = list(sensor_places(sensors, spread)), moment, sideways
        self.tilt = tilt
        self.colours = [str(colour) for colour in lot.permutation(COLOURS)]
        steps = [-105, -35, 35, 105]
        centres = lot.permutation([(x, y) for x in steps for y in steps]) + lot.uniform(-8, 8, (16, 2))
        self.places = dict(enumerate(centres, 1))
        self._true = self.sensors + lot.normal(0, 1.5, (sensors, 3))
        self._axes = np.eye(3) * lot.normal(1, 0.04, (sensors, 3, 1))
        self._axes += np.cross(np.eye(3), lot.normal(0, 0.03, (sensors, 1, 3)))

    def field(self, section, colour, height=0, uniform=(0, 0, 0)):
        angle = np.radians(125 - 90 * self.colours.index(colour))
        towards = np.array([np.cos(angle), np.sin(angle), 0]) * (height == 0)
        place = np.append(self.places[section] + self.lot.normal(0, 1.4, 2), 7 + height) + 10 * towards
        axis = towards * self.lot.choice([-1, 1]) if self.sideways else [0, 0, 0.97] - self.tilt * towards
        apart = self._true - place
        far = np.linalg.norm(apart, axis=1, keepdims=True)
        field = 1e8 * self.moment * (3 * apart * (apart @ axis)[:, None] / far**5 - axis / far**3) + uniform
        return ((self._axes @ field[..., None])[..., 0] + self.lot.normal(0, 0.14, field.shape)).tolist()

    def entry(self, section, colour):
        return section, colour, self.field(section, colour)

    def walk(self):
        """The shortest: entry n is section n + 1, and the last three are section 1 again."""
        first = [self.entry(section, COLOURS[(section - 1) % 4]) for section in range(1, 17)]
        return first + [self.entry(1, colour) for colour in COLOURS[1:]]

    def steps(self):
        return [(section, COLOURS[self.lot.integers(4)]) for section in range(1, 17)]
