"""Sensors turn readings into gestures. Each is a folder here, and none knows a game.

A folder's `sensor.py` has its `SENSOR`, a subclass of `Sensor`. Its `__init__.py` has what games import.
"""
