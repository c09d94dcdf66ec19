"""The test that every game must pass: it plays at random, and checks what the rest of Boardside relies on."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from companion.engine.brain import Brain
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.messages import Illegal
from companion.engine.record import MAX_ACTIONS, Record
from companion.engine.scanner import COLOURS, Claim, Gesture, Hold, Press, Tap
from companion.engine.state import Action, State

if TYPE_CHECKING:  # the caller owns the dice
    from random import Random

Choices = Callable[[State], list[Action]]

TABLE_KEYS = frozenset(
    {"seq", "notice", "id", "prompt", "suspense", "verdict_delay_ms", "bot", "can_revert", "names", "parts"}
    | {"workshop", "joining", "rescue", "simulated", "said", "voice", "cards", "can_power_off", "tray"}
    | {"can_undo", "sweep", "by_cards", "checklist"}
)
"""What the table adds to a game's view."""
_SIGNALS = ("ok", "refused", "question", "show", "right", "wrong", "found", "scored", "won", "undone", "tick")
SOUNDS = (*_SIGNALS, "giggle", "song", "hiccup", "snore")
"""What the buzzer can play."""


class Playthrough(NamedTuple):
    """A game that passed."""

    match: Match
    gestured: int
    """How many of the random gestures made an action."""


class Nonconforming(AssertionError):
    """A game breaks a promise. `boardside replay` tells the `record` that led there."""

    def __init__(self, fault: str, record: Record) -> None:
        super().__init__(f"{record.game}, {record.options['mode']}, action {len(record.actions)}: {fault}")
        self.record = record


class _Fault(Exception):
    pass


def _laying_all(state: State) -> list[Action]:
    """An early end to the laying out would make most games short, and a rare type of action very long."""
    legal = state.examples()
    if lays := [action for action in legal if state.laying and action["type"] == state.LAYING]:
        return lays
    counts = Counter(action["type"] for action in legal)
    return [action for action in legal for _ in range(max(1, len(legal) // (10 * counts[action["type"]])))]


def check_game(
    game: Game,
    chance: Random,
    mode: str | None = None,
    brain: Brain | None = None,
    choices: Choices = _laying_all,
    longest: int = MAX_ACTIONS,
) -> list[Playthrough]:
    """Plays one game of `mode`, or of every mode, with random players and switches. Raises `Nonconforming`.

    `choices` narrows the moves, for a game that random play would not finish within `longest` actions.
    """
    return [_play(game, name, chance, brain, choices, longest) for name in ([mode] if mode else game.modes)]


def _play(
    game: Game, mode: str, chance: Random, brain: Brain | None, choices: Choices, longest: int
) -> Playthrough:
    players = tuple(f"Player {seat + 1}" for seat in range(chance.choice(game.seats(mode))))
    record = Record(game.id, players, {"mode": mode})
    with _blaming(record):
        _check_declarations(game, game.modes[mode])
        options = game.check_options(len(players), game.defaults(len(players)) | {"mode": mode})
        switches = {name: chance.choice((False, True)) for name in options if isinstance(options[name], bool)}
        match = Match.replay(game, replace(record, options=options | switches))
        bare = copy(match.state)
        vars(bare)["details"] = dict
        reserved = {*replace(match, state=bare).view(), *TABLE_KEYS}
    taps = [
        Tap(piece, tag, game=game.id) for n, piece in enumerate(game.pieces) for tag in (None, f"04AA{n:04X}")
    ]
    met: list[Action] = []
    views, gestured = [], 0
    while True:
        with _blaming(match.record):
            _check_state(match.state, reserved)
            views.append(_shown(match))
            _check_actions(match, chance, met)
            gestured += _check_gestures(match, chance, taps)
            if brain and match.state.BOTS:
                _check_brain(match, chance, brain)
            _need(_shown(match) == views[-1], "trying actions changed the state, which must stay as it is")
            if match.state.over:
                _check_replay(match, chance, views)
                return Playthrough(match, gestured)
            _need(len(views) <= longest, "random play does not end the game")
            match = match.play(chance.choice(choices(match.state)))


@contextmanager
def _blaming(record: Record) -> Iterator[None]:
    try:
        yield
    except _Fault as fault:
        raise Nonconforming(str(fault), record) from None
    except Exception as error:
        raise Nonconforming(f"{type(error).__name__}: {error}", record) from error


def _need(condition: object, fault: str) -> None:
    if not condition:
        raise _Fault(fault)


def _shown(match: Match) -> str:
    return json.dumps([match.view(), match.state.legal()], allow_nan=False)


def _check_declarations(game: Game, rules: type[State]) -> None:
    for what, named, where, known in (
        ("ANSWERS", [kind for kinds in rules.ANSWERS.values() for kind in kinds], "ACTIONS", rules.ACTIONS),
        ("ACTIONS", [f"on_{kind}" for kind in rules.ACTIONS], rules.__name__, dir(rules)),
        ("CHANCE", rules.CHANCE, "ANSWERS", rules.ANSWERS),
        ("FOLLOW_UPS", rules.FOLLOW_UPS, "ANSWERS", rules.ANSWERS),
        ("DEALT", rules.DEALT, "CHANCE", rules.CHANCE),
        ("sensors", [use.mode for use in game.sensors if use.mode], "modes", game.modes),
        ("cards", game.cards, "modes", game.modes),
        ("scanners", game.scanners, "modes", game.modes),
        ("sensors", [piece for use in game.sensors for piece in use.pieces], "pieces", game.pieces),
    ):
        missing = sorted(set(named) - set(known))
        _need(not missing, f"{what} needs {', '.join(missing)} in {where}")


def _check_state(state: State, reserved: set[str]) -> None:
    clashes = sorted(reserved & state.details().keys())
    _need(not clashes, f"details() has keys that Boardside uses itself: {', '.join(clashes)}")
    _need(len(state.scores) == len(state.players), "scores needs a number for each seat")
    _need(len(state.skills()) == len(state.players), "skills() needs a share or None for each seat")
    _need({state.to_act, *state.winners} <= {None, *state.seats}, "to_act and winners must be seats")
    for sound, _ in state.sounds():
        _check_sound(sound)
    if state.over:
        _need(not state.legal() and state.to_act is None, "the game is over, but somebody is still asked")
    else:
        _need(state.asks in state.ANSWERS, f"{state.asks} is asked, but is not in ANSWERS")
        _need(state.legal(), "the game is stuck: it is not over, and legal() is empty")


def _check_sound(sound: str | None) -> None:
    _need(sound is None or sound in SOUNDS, f"the sound {sound} is not one of {', '.join(SOUNDS)}")


def _is_offered(action: Action, legal: list[Action]) -> bool:
    """An offered action may gain fields that are optional."""
    return any(offer.items() <= action.items() for offer in legal)


def _check_actions(match: Match, chance: Random, met: list[Action]) -> None:
    """Offered actions apply. Those that were offered earlier, `met`, and are not now, are refused."""
    state, legal, narrator = match.state, match.state.legal(), match.game.narrator()
    examples = state.examples()
    met += (offered := chance.sample(examples, min(4, len(examples))))
    for action in offered:
        _need(_is_offered(action, legal), f"examples() gives {action}, which is not in legal()")
        shown = state.public(action) if state.secret else action
        _need(state.describe(action).text and state.describe(shown).text, f"{action} has no description")
        after = _applied(state, action, "legal()")
        lines = [*narrator.move(state, action), *narrator.outcome(state, action, after)]
        lines += narrator.question(state, len(match.record.actions))
        said = [*(line.message for line in lines), narrator.proposal(state, action), narrator.score(state, 0)]
        said += [*narrator.goal(state), *narrator.set_up(state)]
        _need(all(message.text for message in said), "the narrator has an empty line")
        _need(all(step.text for step in after.put_back(state)), "put_back() has an empty message")
        _need(all(each.text for each in after.changes_from(state)), "changes_from() has an empty message")
    if not state.over and (skip := state.skip()):
        _applied(state, skip, "skip()")
    if not state.over and (assumed := state.assume()):
        _applied(state, assumed, "assume()")
    for action in chance.sample(met, min(6, len(met))):
        if not _is_offered(action, legal):
            try:
                match.play(action)
            except Illegal as refusal:
                _need(not state.over or refusal.code == "game_over", "a finished game must say that it is")
            else:
                raise _Fault(f"{action} is not in legal(), but the rules accept it")


def _applied(state: State, action: Action, source: str) -> State:
    try:
        return state.apply(action)
    except Illegal as refusal:
        raise _Fault(f"{source} gives {action}, but the rules refuse it: {refusal}") from None


def _check_gestures(match: Match, chance: Random, taps: list[Tap]) -> int:
    """Any gesture at any time is refused, or is taken, and makes only actions that the rules accept."""
    state, scanner = match.state, match.scanner()
    examples: list[Gesture] = [*taps, *map(Claim, state.seats)]
    examples += [kind(button) for kind in (Press, Hold) for button in (*COLOURS, "no")]
    sensors = [each for use in match.game.sensors for each in use.examples()]
    examples += [each for each in sensors if isinstance(each, Gesture)]
    statuses, made = [each for each in sensors if not isinstance(each, Gesture)], 0
    kinds = list(dict.fromkeys(map(type, examples)))
    for _ in range(200 if state.over else 20):
        scanner.sensed = chance.sample(statuses, chance.randint(0, len(statuses)))
        kind = chance.choice([kind for kind in kinds if kind in (Tap, Press, Hold, *scanner.wants)])
        with suppress(Illegal):
            reply = scanner.handle(chance.choice([each for each in examples if type(each) is kind]))
            json.dumps(scanner.prompt())
            _check_sound(reply.sound)
            made += bool(reply.action)
            if reply.action and not reply.amends:
                _applied(state, reply.action, "the scanner")
    return made


def _check_brain(match: Match, chance: Random, brain: Brain) -> None:
    state = match.state
    if state.over:
        analysis = brain.analyse(match, lambda share: lambda: True, lambda done, total: None)
        json.dumps([[line.json() for line in analysis.lines], analysis.details], allow_nan=False)
    elif state.to_act is not None and not state.by_chance and match.game.levels:
        advice = next(brain.advise(match, chance.choice(match.game.levels), lambda: True), None)
        _need(advice and advice.reason.text, "the bot must give an answer and a reason at once")
        # A bot leaves out what only the real pieces can say.
        fitting = (legal for legal in state.legal() if advice and advice.action.items() <= legal.items())
        _need(any(fitting), f"the bot advises {advice and advice.action}, which is not in legal()")


def _check_replay(match: Match, chance: Random, views: list[str]) -> None:
    fault = "the same actions led to another state: rules may use no clock, no dice and nothing that changes"
    record = Record.read(json.dumps(match.record.json()).encode())
    _need(_shown(Match.replay(match.game, record)) == views[-1], fault)
    if played := len(record.actions):
        for distance in 1, chance.choice(range(1, played + 1)), played:
            _need(_shown(match.undo(distance)) == views[-1 - distance], fault)
