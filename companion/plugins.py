"""Finds games by their entry points, and keeps out any that would take the table down with it."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.metadata import EntryPoint, distributions
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from pkgutil import iter_modules
from traceback import extract_tb

from companion.engine import Brain, Game, Illegal, Message, Refusal, State
from companion.engine.record import MAX_PLAYERS
from companion.engine.text import printable

GROUP = "boardside.games"

# An id is part of addresses, of style sheets and of pieces' names, where "table/" is the table's own.
_ID = re.compile(r"(?!table$)[a-z0-9][a-z0-9_-]{0,39}")
_LONGEST_CAUSE = 300

log = logging.getLogger(__name__)


class Unfit(Exception):
    """The text says why a game cannot be used."""


def load_games(home: str, games: dict[str, Game], failed: list[Message]) -> None:
    """Fills `games`, first with those in the package `home`, whose ids no plug-in can take."""
    points = set(_declared(failed))
    declared = {point.value.partition(":")[0] for point in points}
    # A checkout has no entry points until it is installed, and an editable install keeps the old ones.
    undeclared = {
        EntryPoint(found.name, f"{home}.{found.name}:GAME", GROUP)
        for found in iter_modules(import_module(home).__path__)
        if f"{home}.{found.name}" not in declared
    }
    own = {point for point in points | undeclared if point.value.startswith(f"{home}.")}
    for batch in own, points - own:
        loaded: dict[str, Game] = {}
        for point in sorted(batch, key=lambda point: (point.name, point.value)):
            try:
                # Standard output carries the address, JSON, or the bots' answers.
                with redirect_stdout(sys.stderr):
                    game = point.load()
                    _check(game, None if point in undeclared else point.name, games | loaded)
                    if point not in own:  # our tests read our own, and a Pi would take a second over them
                        check_catalogues(folder_of(game))
                        own_brain(game.package)
                loaded[game.id] = game
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # SystemExit too
                failed.append(_failure(point.name, error))
        games.update(sorted(loaded.items(), key=lambda item: (item[1].order, item[0])))


def _declared(failed: list[Message]) -> Iterator[EntryPoint]:
    """Not `entry_points()`, which gives up at one damaged file of any installed package."""
    for distribution in distributions():
        text = ""
        try:
            text = distribution.read_text("entry_points.txt") or ""
            if GROUP in text:
                yield from distribution.entry_points.select(group=GROUP)
        except (OSError, TypeError, ValueError) as error:
            if GROUP in text:
                failed.append(_failure(distribution.name, Unfit(f"entry_points.txt: {error}")))


def _failure(name: str, error: BaseException) -> Message:
    cause = str(error) if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
    message = Message(
        "game_not_loaded",
        "The game {name} could not be loaded: {cause}",
        name=printable(name),
        cause=printable(cause)[:_LONGEST_CAUSE],
    )
    log.warning("%s", message.text)
    return message


def _check(game: object, name: str | None, taken: dict[str, Game]) -> None:
    """What every page needs of every game, whichever one is played."""
    if not isinstance(game, Game):
        raise Unfit(f"its entry point gives a {type(game).__name__}, not a Game")
    if not _ID.fullmatch(game.id):
        raise Unfit(f"an id is 1 to 40 of a-z, 0-9, _ and -, and is not 'table'; {game.id!r} will not do")
    if name not in (None, game.id):
        raise Unfit(f"its id is {game.id!r}, and its entry point must have the same name")
    if game.id in taken:
        raise Unfit(f"its id is taken by {taken[game.id].package}")
    if not (game.players and 1 <= game.players[0] <= game.players[-1] <= MAX_PLAYERS):
        raise Unfit(f"its players must be a range within 1 to {MAX_PLAYERS}")
    if not (game.modes and all(issubclass(rules, State) for rules in game.modes.values())):
        raise Unfit("it needs at least one mode, and each must be a subclass of State")
    texts, numbers = (game.title, *game.modes, *game.pieces), (game.order, *game.pieces.values())
    if not (all(isinstance(text, str) for text in texts) and all(isinstance(n, int) for n in numbers)):
        raise Unfit("its title and the names of modes and pieces must be text, and counts and order numbers")
    defaults = [game.defaults(players) for players in game.players]
    modes = [game.traits(mode) for mode in game.modes]
    json.dumps([defaults, modes, game.levels, game.highest_wins], allow_nan=False)
    folder_of(game)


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


def folder_of(game: Game) -> Path:
    """Where a game's `static`, `templates` and `translations` are. For a single module, nothing is there."""
    module = import_module(game.package)
    if hasattr(module, "__path__"):
        return Path(next(iter(module.__path__)))
    return Path(module.__file__ or module.__name__).with_suffix("")


def own_brain(package: str) -> Brain | None:
    """The `BRAIN` of a game's `bot` package, if it has one."""
    if not (hasattr(import_module(package), "__path__") and find_spec(f"{package}.bot")):
        return None
    brain: Brain = import_module(f"{package}.bot").BRAIN
    if not all(callable(getattr(brain, method, None)) for method in ("advise", "analyse")):
        raise Unfit(f"{package}.bot.BRAIN needs the methods advise and analyse")
    return brain


def check_catalogues(folder: Path) -> None:
    """Every page merges the catalogues of all games, so a damaged one would fail them all."""
    # Imported here, since the bots' process of a table with no plug-in can do without Babel's memory.
    from babel.messages.pofile import read_po

    from companion.catalogues import SOURCE, compile_one

    for path in sorted([*folder.glob("translations/*.po"), *folder.glob("translations/*.pot")]):
        try:
            language = path.stem if path.suffix == ".po" else SOURCE
            catalogue = read_po(BytesIO(path.read_bytes()), locale=language, abort_invalid=True)
            plural = compile_one(catalogue).plural
            if not all(0 <= plural(n) < catalogue.num_plurals for n in range(200)):
                raise ValueError("Plural-Forms chooses a form that it does not have")
        except Exception as error:
            raise Unfit(f"translations/{path.name} is damaged ({error})") from error
