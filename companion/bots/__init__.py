"""Search and analysis for any game, in a process of their own that can be cancelled."""

from companion.bots.thinker import Thinker
from companion.engine.brain import Advice

__all__ = ["Advice", "Thinker"]
