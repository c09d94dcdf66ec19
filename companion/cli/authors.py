"""Commands for a game's author."""

import json
import sys
import traceback
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from random import Random

from companion.catalogues import SHELL, SOURCE, catalogue
from companion.cli.extraction import Text, message_texts, page_texts, source_files, template_of, update
from companion.engine import Nonconforming, check_game, fields
from companion.games import GAMES
from companion.plugins import Unfit, check_catalogues, own_brain
from companion.web.assets import PACKAGES

SEEDS = range(20)


def check(arguments: Namespace) -> int:
    game = GAMES[fields.one_of(GAMES)("game", arguments.game)]
    try:
        played = [
            each for seed in SEEDS for each in check_game(game, Random(seed), brain=own_brain(game.package))
        ]
    except Nonconforming as fault:
        if fault.__cause__:
            traceback.print_exception(fault.__cause__)
        print(fault, file=sys.stderr)
        print(json.dumps(fault.record.json()))
        return 1
    actions = sum(len(each.match.record.actions) for each in played)
    print(f"{game.id} passed: {len(played)} games at random, with {actions} actions.")
    return 0


def catalogues(arguments: Namespace) -> int:
    folder = arguments.folder.resolve()
    try:
        if not (folder / "__init__.py").exists():
            raise Unfit("it has no __init__.py, so it is not a game's package")
        check_catalogues(folder)  # what cannot be read of a damaged one would be lost
        files = source_files(folder)
        texts = [*message_texts(files), *page_texts(files)]
        _check_codes(texts, folder)
    except (Unfit, SyntaxError) as error:
        print(f"boardside: {arguments.folder}: {error}.", file=sys.stderr)
        return 1
    template = template_of(texts, folder.parent, folder.name, f"# The texts of {folder.name}.")
    print(*update(folder, template), sep="\n")
    return 0


def _check_codes(texts: Iterable[Text], folder: Path) -> None:
    """A page words a message by its code alone, whichever game it is from."""
    others = (package for package in (SHELL, *PACKAGES.values()) if package.name != folder.name)
    wordings = {message.context: message.id for other in others for message in catalogue(other, SOURCE)}
    for code, english, file in texts:
        if code and wordings.setdefault(code, english) != english:
            raise Unfit(f"the code {code!r} in {file.name} has another wording already, so choose a new one")
