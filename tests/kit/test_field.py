"""The magnetic calculation, against formulas that can be worked by hand."""

import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from hardware.field import STEEL, magnetise, pad_field
from hardware.make import KIT
from hardware.sensors import best_grade, counts, is_clear, trouble
from hardware.sizes import SENSOR_DEPTH, SENSOR_THICKNESS, load_sizes

SIZES = load_sizes()


def test_a_lone_magnet_gives_the_textbook_field_on_its_axis():
    gap = SENSOR_THICKNESS - SENSOR_DEPTH + SIZES.spacer
    far, radius = gap + SIZES.magnet_thickness, SIZES.magnet_diameter / 2
    tesla = SIZES.magnet_tesla / 2 * (far / math.hypot(far, radius) - gap / math.hypot(gap, radius))
    assert pad_field(replace(SIZES, disc_from_centre=500)).bias == pytest.approx(1000 * tesla, rel=1e-3)


def test_a_steel_cube_is_magnetised_as_its_shape_allows():
    polarisation = magnetise(np.zeros((1, 3)), np.ones(3), np.array([[0, 0, 0.01]]))
    assert polarisation[0] == pytest.approx([0, 0, 0.01 * STEEL / (1 + STEEL / 3)])


def test_a_distant_thin_disc_acts_as_a_dipole():
    """Across a thin plate the field inside equals the field outside, which fixes the dipole's moment."""
    sizes = replace(SIZES, disc_from_centre=500, disc_diameter=4, disc_thickness=0.02, cover=30)
    distance = sizes.cover + SENSOR_DEPTH + sizes.section_thickness / 2
    at_disc = pad_field(replace(sizes, spacer=sizes.spacer + distance)).bias
    volume = math.pi * 2**2 * sizes.disc_thickness
    # In-plane fields add to it a little, since a thin plate is far easier to magnetise that way.
    assert 1 < pad_field(sizes).signals[0] / (at_disc * volume / (2 * math.pi * distance**3)) < 2


def test_finer_cells_change_the_signal_little():
    assert pad_field(SIZES).signals[0] == pytest.approx(
        pad_field(SIZES, cells_across=20).signals[0], rel=0.05
    )


def test_the_default_pad_needs_the_a3_and_reads_its_disc():
    field = pad_field(SIZES)
    assert (best_grade(field), is_clear(field), trouble(SIZES)) == ("A3", True, None)
    assert counts(1) == pytest.approx(4.65, abs=0.01)  # 15 mV, in steps of 3.22 mV


def test_a_disc_over_the_next_sensor_is_not_taken_for_this_one():
    assert not is_clear(pad_field(SIZES, offset=(20, 0)))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cover = 4", "would not be read clearly"),
        ("magnet_thickness = 6", "would saturate"),
        ("magnet = 6", "magnet: there is no such size"),
    ],
)
def test_the_script_refuses_a_pad_that_would_not_work(tmp_path, text, said):
    (tmp_path / "mine.toml").write_text(text)
    command = [sys.executable, "-m", "hardware.sensors", tmp_path / "mine.toml"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=KIT.parent)
    assert done.returncode == 1
    assert said in done.stderr
