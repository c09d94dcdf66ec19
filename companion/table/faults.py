"""Faults of the firmware and of a game's own code, as the messages that the phones word."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import extract_tb

from companion.engine import Game, Illegal, Message, Refusal
from firmware.readings import Fault

log = logging.getLogger(__name__)


def message_of(fault: Fault) -> Message:
    return refusal_of(fault).message


def refusal_of(fault: Fault) -> Illegal:
    return Illegal(fault.code, fault.text.replace("{", "{{").replace("}", "}}"), **fault.params)


@contextmanager
def blamed_on(game: Game) -> Iterator[None]:
    """Turns whatever a game's code raises into a refusal, and logs the place for its author."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        log.error("%s failed in %s, line %s: %r", game.id, place.filename, place.lineno, error)
        # The error's own words may hold what the game hides, so phones get only its kind.
        raise Illegal(
            "game_fault",
            "That was not done: the package of {title} has a fault ({kind}).",
            title=game.title,
            kind=type(error).__name__,
        ) from error
