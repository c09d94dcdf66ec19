import pytest

from firmware.power import can_power_off, request_power_off
from firmware.readings import Fault


def test_any_computer_but_the_installed_pi_stays_on(monkeypatch):
    monkeypatch.delenv("BOARDSIDE_POWER_OFF", raising=False)
    assert not can_power_off()
    with pytest.raises(Fault, match="stays on"):
        request_power_off()


def test_the_service_creates_the_file_that_its_unit_names(monkeypatch, tmp_path):
    monkeypatch.setenv("BOARDSIDE_POWER_OFF", str(tmp_path / "off"))
    assert can_power_off()
    assert not (tmp_path / "off").exists()
    request_power_off()
    request_power_off()
    assert (tmp_path / "off").exists()


def test_a_request_that_cannot_be_made_says_why(monkeypatch, tmp_path):
    monkeypatch.setenv("BOARDSIDE_POWER_OFF", str(tmp_path / "gone/off"))
    with pytest.raises(Fault, match="No such file"):
        request_power_off()
