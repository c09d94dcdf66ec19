"""The 40-pin header, which is the same on every Pi that has one."""

_ODD = "3V3 2 3 4 GND 17 27 22 3V3 10 9 11 GND 0 5 6 13 19 26 GND"
_EVEN = "5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"
_NAMES = [name for pair in zip(_ODD.split(), _EVEN.split(), strict=True) for name in pair]

HEADER = {place: f"GPIO{name}" if name.isdigit() else name for place, name in enumerate(_NAMES, start=1)}


def place_of(gpio: int) -> int:
    """Where a GPIO is on the header, from 1 to 40."""
    return _NAMES.index(str(gpio)) + 1
