"""The look back at a game: the board revealed, and who remembered what."""

from collections.abc import Iterator
from typing import Any

from companion.engine import Analysis, Message
from companion.games.kobolde.board import SECTIONS
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.steps import Sighting, Steps


def review(state: Steps) -> Analysis:
    shown = [each.section for each in state.sightings()]
    crystals = state.crystals if isinstance(state, Laid) else (None,) * len(SECTIONS)
    board = [
        {"section": section, "crystal": crystal, "goblin": goblin, "shown": shown.count(section)}
        for section, crystal, goblin in zip(SECTIONS, crystals, state.goblins, strict=True)
    ]
    memory = [_memory(state, seat) for seat in state.seats]
    lines = [line for seat in state.seats for line in _tell_memory(state.who(seat), memory[seat])]
    return Analysis([*lines, *_tell_board(state)], {"board": board, "memory": memory})


def _memory(state: Steps, seat: int) -> dict[str, Any]:
    recalls = [step for step in state.recalls() if step.seat == seat]
    missed = {step.section for step in recalls if step.guess != step.shown}
    return _tally(recalls) | {
        "remembered": sorted({step.section for step in recalls} - missed),
        "missed": sorted(missed),
        "sections": [_tally([step for step in recalls if step.section == section]) for section in SECTIONS],
    }


def _tally(steps: list[Sighting]) -> dict[str, int]:
    return {"tries": len(steps), "right": sum(step.guess == step.shown for step in steps)}


def _tell_memory(who: dict[str, Any], memory: dict[str, Any]) -> Iterator[Message]:
    if not memory["tries"]:
        yield Message("memory_untried", "{player} never came to a goblin that had been shown before.", **who)
        return
    yield Message(
        "memory_tally",
        "At goblins that had been shown before, {player} was right {right} out of {tries}.",
        right=memory["right"],
        tries=memory["tries"],
        **who,
    )
    if kept := memory["remembered"]:
        yield Message("memory_kept", "Sections that {player} always knew: {sections}.", sections=kept, **who)
    if lost := memory["missed"]:
        yield Message("memory_lost", "Sections that caught {player} out: {sections}.", sections=lost, **who)


def _tell_board(state: Steps) -> Iterator[Message]:
    for colour in state.options["corners"]:
        if sections := [section for section in SECTIONS if state.goblins[section - 1] == colour]:
            yield Message(
                "board_goblin",
                "Sections where {colour} hid at the end: {sections}.",
                colour=colour,
                sections=sections,
            )
    if sections := [section for section in SECTIONS if not state.goblins[section - 1]]:
        yield Message("board_unknown", "Sections whose goblin nobody saw: {sections}.", sections=sections)
