"""A table's hardware, in this process or in another. Of their methods, only `traffic` and `examine` wait."""

from firmware.process import RigProcess
from firmware.rig import Rig

Hardware = Rig | RigProcess
