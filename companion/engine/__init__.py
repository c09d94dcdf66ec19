"""What a game is, and all that a game's package may import. No I/O, clock or random numbers."""

from companion.engine import fields
from companion.engine.brain import Advice, Analysis, Brain, Progress, Stop, Timer
from companion.engine.calibration import Calibration, Signals
from companion.engine.game import Game, Options
from companion.engine.match import Match
from companion.engine.messages import Counted, Illegal, Malformed, Message, Refusal
from companion.engine.narrator import Line, Narrator
from companion.engine.record import Record
from companion.engine.scanner import COLOURS, SILENCE, Carry, Claim, Move, Press, Reply, Scanner, Tap
from companion.engine.sheet import Row, Step
from companion.engine.state import Action, Sound, State, put
from companion.engine.tray import TrayUse, Visit

__all__ = [
    "COLOURS",
    "SILENCE",
    "Action",
    "Advice",
    "Analysis",
    "Brain",
    "Calibration",
    "Carry",
    "Claim",
    "Counted",
    "Game",
    "Illegal",
    "Line",
    "Malformed",
    "Match",
    "Message",
    "Move",
    "Narrator",
    "Options",
    "Press",
    "Progress",
    "Record",
    "Refusal",
    "Reply",
    "Row",
    "Scanner",
    "Signals",
    "Sound",
    "State",
    "Step",
    "Stop",
    "Tap",
    "Timer",
    "TrayUse",
    "Visit",
    "fields",
    "put",
]
