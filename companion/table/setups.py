"""What set-up remembers, and how a game is set up from that with no phone at hand."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from companion import cards
from companion.engine import Game, Malformed, Match, Record, Refusal, put
from companion.sensors.situation import Situation
from companion.sensors.task import Calibrated
from companion.settings import Look, Options, Settings, Setup
from companion.store import people
from companion.store.history import History
from companion.store.people import person_of
from companion.voice.wording import Wording


def with_board(settings: Settings, game: Game, given: Any) -> Settings:
    """The settings with these options added to the game's board. They must suit any number of players."""
    options = game.check_options(game.players[0], given)
    for name, value in options.items():
        try:
            for players in game.players:
                game.start([str(seat) for seat in range(players)], {name: value})
        except Malformed:
            raise Malformed(
                "not_of_board",
                "{name} does not suit every number of players. Choose it when you set up a game.",
                name=name,
            ) from None
    return settings.with_board(game.id, options)


def as_sensed(match: Match, at: Situation) -> Match:
    """A new game in a sensor's mode is played on the board that the sensor knows, unless it names another."""
    options, known = match.state.options, _sensed(match.game, at)
    modes = [mode for use in match.game.sensors for mode in use.also]
    if match.record.actions or options["mode"] not in (known.get("mode"), *modes):
        return match
    defaults = match.game.defaults(len(match.state.players))
    return _as_far_as_they_suit(
        match, {name: known[name] for name in known if options[name] == defaults[name]}
    )


def _sensed(game: Game, at: Situation) -> Options:
    return {name: value for use in game.uses(Calibrated) for name, value in use.options(game, at).items()}


def carried_on(match: Match, history: History) -> Match:
    """A game in which nobody has moved, with what each player brings along from their last one."""
    record, state = match.record, match.state
    if not state.CARRIES or any(action["type"] != state.LAYING for action in record.actions):
        return match
    for seat, person in enumerate(people.people(record.players, record.bots)):
        last = history.last_game(record.game, state.options["mode"], record.players[seat], person)
        for name, value in last[0].carried(last[1]).items() if last else ():
            match = _as_far_as_they_suit(match, {name: list(put(match.state.options[name], seat, value))})
    return match


def dealt(match: Match, chance: Random) -> Match:
    """With the draws that the table makes itself."""
    while match.state.asks in match.state.DEALT:
        match = match.play(chance.choice(match.state.legal()))
    return match


def again(match: Match, settings: Settings) -> Match:
    """A new game with the same players and rules, on the real board as it is now."""
    if match.state.on_screen:
        rules = _for_real_board(match.game, match.record.options)
        match = Match.replay(match.game, replace(match.record, options=rules, actions=()))
    return _as_far_as_they_suit(match.with_actions(()), settings.boards.get(match.game.id, {}))


def last_mode(game: Game, at: Situation) -> str:
    """The mode in which cards start a game, and which set-up offers first."""
    mode = _last_mode(game, at.settings) or _sensed(game, at).get("mode")
    return str(mode) if mode in game.modes else next(iter(game.modes))


def _last_mode(game: Game, settings: Settings) -> str:
    setup = settings.setups.get(game.id)
    return str(setup.get("mode", setup["options"].get("mode", ""))) if setup else ""


def by_cards(
    game: Game, mode: str, players: Sequence[str], bots: Sequence[str | None], at: Situation
) -> Match:
    """With the game's last house rules, but the defaults of what the number of players decides."""
    settings, defaults = at.settings, [game.defaults(count) for count in game.players]
    setup = settings.setups.get(game.id)
    rules = {
        name: value
        for name, value in _for_real_board(game, setup["options"] if setup else {}).items()
        if name != "mode" and all(each.get(name) == defaults[0].get(name) for each in defaults)
    }
    record = Record(game.id, tuple(players), {"mode": mode}, bots=tuple(bots))
    match = _as_far_as_they_suit(Match.replay(game, record), {**rules, **settings.boards.get(game.id, {})})
    known = {person_of(player): values for player, values in settings.seats.get(game.id, {}).items()}
    for seat, player in enumerate(players):
        for name, value in known.get(person_of(player), {}).items():
            if name in game.by_seat:
                match = _as_far_as_they_suit(match, {name: list(put(match.state.options[name], seat, value))})
    return match


def started(settings: Settings, match: Match) -> Settings:
    """Remembers a new game's set-up, and what each player has of the options that run by seat."""
    game, state, record = match.game, match.state, match.record
    setup = Setup(players=list(record.players), options=record.options)
    if record.bots:
        setup["bots"] = list(record.bots)
    if state.options["mode"] in game.cards:
        setup["mode"] = _last_mode(game, settings)
    defaults, known = game.defaults(len(state.players)), dict(settings.seats.get(game.id, {}))
    for seat, player in enumerate(state.players):
        values = {name: state.options[name][seat] for name in game.by_seat}
        known = {other: each for other, each in known.items() if person_of(other) != person_of(player)}
        known[player] = {name: value for name, value in values.items() if value != defaults[name][seat]}
    known = {player: values for player, values in known.items() if values}
    seats = {name: each for name, each in {**settings.seats, game.id: known}.items() if each}
    return replace(settings, last=game.id, setups={**settings.setups, game.id: setup}, seats=seats)


def corrected(settings: Settings, before: Record, after: Record) -> Settings:
    """The next game has the options and the players that a correction has given this one."""
    setup = settings.setups.get(before.game)
    if setup and after.players != before.players:
        seated: Setup = {**setup, "players": list(after.players)}
        settings = replace(settings, setups={**settings.setups, before.game: seated})
    if setup and after.options != before.options == setup["options"]:
        return settings.with_options(before.game, after.options)
    return settings


def renamed(settings: Settings, old: str, new: str) -> Settings:
    """A player keeps their seat in the next game, and their head start."""
    setups: dict[str, Setup] = {
        game: {**setup, "players": list(people.renamed(setup["players"], setup.get("bots", ()), old, new))}
        for game, setup in settings.setups.items()
    }
    seats = {
        game: {new if person_of(player) == person_of(old) else player: own for player, own in known.items()}
        for game, known in settings.seats.items()
    }
    return replace(settings, setups=setups, seats=seats)


def with_look(settings: Settings, piece: str, look: Look) -> Settings:
    """The settings with a piece's name and icon. A player's card takes its head start along to a new name."""
    named = replace(
        settings, names={key: each for key, each in {**settings.names, piece: look}.items() if each}
    )
    if not piece.startswith(f"{cards.OWNER}/player/"):
        return named
    old, new = (Wording(each.language, None, each.names).piece(piece) for each in (settings, named))
    seats = {
        game: {new: known[old], **known} if old in known else known for game, known in settings.seats.items()
    }
    return replace(named, seats=seats)


def _for_real_board(game: Game, options: Options) -> Options:
    """Without what tells of the board that they were played on."""
    return {name: value for name, value in options.items() if name not in (*game.board, "on_screen")}


def _as_far_as_they_suit(fresh: Match, options: Options) -> Match:
    """A game that has not begun, with each of these options that its players and its other options allow."""
    for name, value in options.items():
        with suppress(Refusal):
            fresh = Match.replay(
                fresh.game, replace(fresh.record, options={**fresh.record.options, name: value})
            )
    return fresh
