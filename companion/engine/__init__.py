"""What a game is: actions, legality, replay and views. No I/O, clock or random numbers."""

from companion.engine import fields
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.messages import Counted, Illegal, Malformed, Message, Refusal
from companion.engine.record import Record
from companion.engine.scanner import Press, Reply, Scanner, Tap
from companion.engine.state import Action, State

__all__ = [
    "Action",
    "Counted",
    "Game",
    "Illegal",
    "Malformed",
    "Match",
    "Message",
    "Press",
    "Record",
    "Refusal",
    "Reply",
    "Scanner",
    "State",
    "Tap",
    "fields",
]
