"""The emulated field under the board, held to magpylib: whole magnets, and a disc of steel cells."""

import math
from dataclasses import replace

import magpylib
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from firmware.emulators.field import LOUDSPEAKER, PHONE, TrayField
from hardware.field import _coupling, _disc_cells, magnetise
from hardware.sizes import load_sizes

MU_0 = 4e-7 * math.pi
BOXES = [(0, "rigid"), (2, "rigid"), (3, "free"), (5, "sideways")]


def magnet(pendulum, place, moment):
    """With its axis along the moment, or upright if it is magnetised across. Lengths are in mm."""
    volume = math.pi / 4 * pendulum.diameter**2 * pendulum.thickness * 1e-9
    turn = (
        Rotation.identity()
        if pendulum.mounting == "sideways"
        else Rotation.align_vectors(moment, (0, 0, 1))[0]
    )
    return magpylib.magnet.Cylinder(
        position=place,
        orientation=turn,
        dimension=(pendulum.diameter, pendulum.thickness),
        polarization=turn.inv().apply(moment) * MU_0 / volume,
    )


def steel(disc):
    return _disc_cells(replace(load_sizes(), disc_diameter=disc.diameter, disc_thickness=disc.thickness), 10)


@pytest.mark.parametrize(("seed", "kind"), BOXES)
def test_the_sensors_feel_what_magpylib_says(seed, kind):
    field = TrayField(seed, magnet=kind)
    field.wander, late = 0, np.array([100.0])
    field.set_down(6, 0, off=0)
    (place,), (moment,) = field.crystal(late)
    felt = field.true_field(late)[0]
    field.take_away(101)
    felt -= field.true_field(late + 10)[0]
    swing = place[:2] - field.places[6]
    corner = math.radians(135 - 90 * field.corners.index(field.shows(6)))
    assert swing @ [math.cos(corner), math.sin(corner)] == pytest.approx(10, abs=2.5)

    whole, (cells, cell) = magnet(field.box.pendulum, place, moment), steel(field.box.disc)
    cells = cells + np.array([*field.places[6] + field.box.offset * swing / np.linalg.norm(swing), -1.5])
    disc = (
        1e6 * _coupling(field.true_sensors, cells, cell) @ magnetise(cells, cell, whole.getB(cells)).ravel()
    )
    error = np.linalg.norm(felt - 1e6 * whole.getB(field.true_sensors) - disc.reshape(-1, 3))
    assert error < 0.05 * np.linalg.norm(felt)
    assert error < 0.3 * np.linalg.norm(disc)  # so leaving the disc out would fail


@pytest.mark.parametrize("seed", [0, 2])
def test_the_pendulum_rests_where_magpylibs_energy_is_least(seed):
    box = TrayField(seed).box
    pendulum, (cells, cell) = box.pendulum, steel(box.disc)
    grams = 7.5e-3 * math.pi / 4 * pendulum.diameter**2 * pendulum.thickness + pendulum.holder
    rest = pendulum.balance(box.disc, box.offset).swing

    def energy(swing):
        tilt = math.asin(swing / pendulum.length)
        rise = pendulum.length * (1 - math.cos(tilt))
        moment = pendulum.moment * np.array([-math.sin(tilt), 0, math.cos(tilt)])
        applied = magnet(pendulum, (swing - box.offset, 0, pendulum.height + rise), moment).getB(cells)
        pull = (magnetise(cells, cell, applied) * applied).sum() * cell.prod() * 1e-9 / (2 * MU_0)
        return 9.81e-6 * grams * rise - pull

    assert energy(rest) < min(energy(rest - 1.2), energy(rest + 1.2))


def test_the_pendulum_settles_and_each_trap_has_its_size():
    field, second = TrayField(1), np.arange(50) / 50
    field.noise = field.drift = field.wander = 0
    landed = field.set_down(7, 0)
    assert (
        field.crystal(landed + second)[0].std(0).max() > 1 > 20 * field.crystal(60 + second)[0].std(0).max()
    )

    def change(do, *arguments):
        before = field.samples([200])
        do(*arguments)
        return np.linalg.norm(field.samples([200]) - before, axis=-1).max()

    assert change(field.turn_tray, 90) == pytest.approx(19 * math.sqrt(2), rel=0.1)
    assert change(field.bring, PHONE, 200) < 1 < change(field.bring, LOUDSPEAKER, 200)
    assert 0 < change(field.turn, 10) < 2  # what that disc keeps
    field.shift_board(10, 0)
    field.hold(7, 30, 100)
    assert field.crystal(np.array([200.0]))[0][0] == pytest.approx(
        [field.places[7][0] + 10, field.places[7][1], 28.5 + field.box.pendulum.height], abs=3
    )


def test_a_free_magnet_tilts_less_than_a_rigid_one():
    boxes = [TrayField(4, magnet=kind).box for kind in ("rigid", "free")]
    rigid, free = (box.pendulum.balance(box.disc, box.offset).tilt for box in boxes)
    assert 0.3 < free / rigid < 0.9
