"""Where the tray's sensors lie: in mm from the board's centre, x to the right, y away from you, and z up."""

Place = tuple[float, float, float]

DEPTH = 35.0  # from the sections' top; a sensor nearer than 30 mm feels the section's own disc

# In parts of the spread, by the multiplexer's port: row by row, from the far left.
_PATTERNS = {
    4: ((-0.21, 0.21), (0.21, 0.21), (-0.21, -0.21), (0.21, -0.21)),
    5: ((-0.25, 0.25), (0.25, 0.25), (0, 0), (-0.25, -0.25), (0.25, -0.25)),
    6: ((-0.3, 0.21), (0, 0.21), (0.3, 0.21), (-0.3, -0.21), (0, -0.21), (0.3, -0.21)),
    7: ((-0.2, 0.27), (0.2, 0.27), (-0.32, 0), (0, 0), (0.32, 0), (-0.2, -0.27), (0.2, -0.27)),
    8: ((-0.3, 0.3), (0, 0.3), (0.3, 0.3), (-0.18, 0), (0.18, 0), (-0.3, -0.3), (0, -0.3), (0.3, -0.3)),
}
COUNTS = range(min(_PATTERNS), max(_PATTERNS) + 1)
SPREADS = range(200, 601)


def sensor_places(count: int = 6, spread: float = 330) -> tuple[Place, ...]:
    """The places of `count` sensors that are spread for a board `spread` mm wide."""
    return tuple((float(round(x * spread)), float(round(y * spread)), -DEPTH) for x, y in _PATTERNS[count])
