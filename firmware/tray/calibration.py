"""From a walk to a calibration: find each entry's magnet, check the names against that, then fit it all."""

from dataclasses import dataclass, replace

import numpy as np

from firmware.tray import model
from firmware.tray.corners import LEVEL, SLIDE, Poses
from firmware.tray.dipole import Array
from firmware.tray.fit import Fit
from firmware.tray.inputs import Misfit, Reason, Walk, WalkError
from firmware.tray.model import PLACES, QUARTERS, SENSOR_SPREAD, SIDEWAYS, SWING, Magnet, Rests, Scatter
from firmware.tray.survey import survey

STRAINED = 8.0  # χ² for a degree of freedom
NO_MODEL = (
    "No magnet on a pendulum explains this walk. Check the sensors' places and order, and that all lie "
    "the same way round. Move loudspeakers away, and begin again with the crystal well off the board."
)
WORDS: dict[Reason, str] = {
    "colour": "showed another colour than was named",
    "twice": "lies where another section lies",
    "place": "was not where that section lies",
    "field": "was held in a hand, or disturbed",
}


@dataclass(frozen=True)
class Calibration:
    """All that a walk taught. `colours` are by turn, and `walked` says how well the numbers are known."""

    sensors: Array
    numbers: Array
    magnet: Magnet
    moment: float
    scatter: Scatter
    colours: tuple[str, ...]
    walked: Rests
    alive: Array
    orientation: int
    doubts: tuple[int, ...] = ()

    @property
    def board(self) -> Array:
        return model.board_of(self.numbers, self.sensors)

    def fit(self, states: Array | None = None) -> Fit:
        """The walk's fit as it stands."""
        design = self.walked.design()
        return Fit(
            self.sensors,
            self.alive,
            design=design,
            offsets=np.zeros(9),
            spread=self.scatter.of_states(self.moment, SLIDE),
            prior=model.prior_spread(self.magnet, self.moment, len(self.board), len(self.sensors)),
            numbers=self.numbers,
            states=design @ self.board if states is None else states,
            scatter=self.scatter,
        )


def calibrate(sensors: Array, walk: Walk) -> Calibration:
    """Raises `WalkError` unless every entry fits."""
    loose, moment, upright, orientation = survey(sensors, walk)
    disturbed = _strained(loose, sensors)
    poses = Poses(walk.sections, loose.states[:, LEVEL], loose.states_covariance(LEVEL), moment)
    magnets: tuple[Magnet, ...] = ("upright",) if upright else ("fixed", "spinning")
    corners = min(
        (poses.explain(walk.colours, magnet, disturbed) for magnet in magnets),
        key=lambda account: account.cost + 40 * len(account.blamed),
    )
    _refuse(walk, corners.blamed)
    if all(len(set(walk.colours[walk.sections == section])) < 4 for section in walk.sections):
        raise WalkError("The walk must have one section in all four rotations, each with its own colour.")
    colours = tuple(walk.names[colour] for colour in np.argsort(corners.order))
    scatter = replace(loose.scatter, wobble=corners.wobble)
    board = model.board_of(numbers := loose.numbers.copy(), sensors)  # a view, which takes the first guess
    places = board[PLACES].reshape(-1, 2)
    places[corners.rests.sections] = loose.states[:, :2] - QUARTERS[corners.rests.turns] @ corners.shape[:2]
    board[SWING.start : SIDEWAYS.stop] = corners.shape
    rough = Calibration(
        sensors, numbers, corners.magnet, moment, scatter, colours, corners.rests, walk.alive, orientation
    )
    fit = rough.fit(loose.states)
    fit.run(walk.oriented(orientation).fields, rounds=10)
    _refuse(walk, dict.fromkeys(_strained(fit, sensors), "field"))
    if np.linalg.norm(model.board_of(fit.numbers, sensors)[SWING]) < 3:
        raise WalkError("The magnet hardly moves when a section is turned. Does the pendulum swing freely?")
    scatter = replace(fit.scatter, noise=float(np.hypot(fit.scatter.noise, 0.7 * fit.drift)))
    return replace(rough, numbers=fit.numbers, scatter=scatter, doubts=corners.doubts)


def _strained(fit: Fit, sensors: Array) -> list[int]:
    """The entries that a fit leaves unexplained. Refuses a fit that has to bend the sensors."""
    bent = (model.errors_of(fit.numbers, sensors) / SENSOR_SPREAD) ** 2
    if not (np.median(fit.strain) < 2 and bent.sum(1).max() < 100):
        raise WalkError(NO_MODEL)
    return [int(entry) for entry in np.flatnonzero(fit.strain > STRAINED)]


def _refuse(walk: Walk, blamed: dict[int, Reason]) -> None:
    """Names the entries without which the walk would fit, unless they are too many to be slips."""
    misfits = [Misfit(n, int(walk.sections[n]) + 1, why) for n, why in sorted(blamed.items())]
    sections = {misfit.section for misfit in misfits}
    if len(sections) > len(set(walk.sections)) / 3 or len(misfits) > len(walk.sections) / 3:
        raise WalkError(NO_MODEL)
    if misfits:
        named = (f"entry {entry} (section {section}) {WORDS[reason]}" for entry, section, reason in misfits)
        raise WalkError(f"The walk does not fit: {'; '.join(named)}.", misfits)
