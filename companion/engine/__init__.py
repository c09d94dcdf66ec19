"""What a game is, and all that a game's package may import. No I/O, clock or random numbers."""

from companion.engine import fields
from companion.engine.brain import Advice, Analysis, Brain, Progress, Stop, Timer
from companion.engine.conformance import Nonconforming, check_game
from companion.engine.game import Game, Options
from companion.engine.match import Match
from companion.engine.messages import Counted, Illegal, Malformed, Message, Refusal
from companion.engine.narrator import Line, Narrator
from companion.engine.record import Record
from companion.engine.scanner import (
    COLOURS,
    SILENCE,
    Claim,
    Gesture,
    Hold,
    Press,
    Reply,
    Scanner,
    SensorUse,
    Tap,
    Waited,
)
from companion.engine.sheet import Row, Step
from companion.engine.state import Action, Sound, State, put

__all__ = [
    "COLOURS",
    "SILENCE",
    "Action",
    "Advice",
    "Analysis",
    "Brain",
    "Claim",
    "Counted",
    "Game",
    "Gesture",
    "Hold",
    "Illegal",
    "Line",
    "Malformed",
    "Match",
    "Message",
    "Narrator",
    "Nonconforming",
    "Options",
    "Press",
    "Progress",
    "Record",
    "Refusal",
    "Reply",
    "Row",
    "Scanner",
    "SensorUse",
    "Sound",
    "State",
    "Step",
    "Stop",
    "Tap",
    "Timer",
    "Waited",
    "check_game",
    "fields",
    "put",
]
