"""A game with no board: its shuffle is never undone, and its bots move by themselves."""

from companion.engine import Match, State

PAUSE_SECONDS = 1.2
LETTERS_A_SECOND = 25
LONGEST_PAUSE_SECONDS = 8


def pause(state: State) -> float:
    """How long a bot shows its move before it makes it: long enough to read what the last one brought."""
    letters = sum(len(event.json()["text"]) for event in state.events)
    return min(PAUSE_SECONDS + letters / LETTERS_A_SECOND, LONGEST_PAUSE_SECONDS)


def steps_back(match: Match, least: int, whole: bool) -> int:
    """How many actions an undo of `least` takes back; 0 if there is nothing to undo.

    A `whole` one goes on to a person's last move, since a bot would only make its own again.
    What the table has dealt stays, with a board too.
    """
    played = len(match.record.actions)
    if not match.state.on_screen:
        dealt = {kind for asks in match.state.DEALT for kind in match.state.ANSWERS[asks]}
        return min(least, played) if played and match.record.actions[-1]["type"] not in dealt else 0
    stops = [
        number
        for number, state in zip(range(played - least + 1), match.states(), strict=False)
        if not (state.laying or (whole and state.to_act in state.bot_seats))
    ]
    return played - stops[-1] if stops else 0
