"""Sensors turn readings into gestures. Each is a folder here, and none knows a game.

A folder's `__init__.py` has what games import, its `sensor.py` the `SENSOR`, and its `twin.py` the `TWIN`.
"""
