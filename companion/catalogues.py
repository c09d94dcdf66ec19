"""The gettext catalogues: one for the shell, and one in each game's package.

They are read as .po files and compiled in memory, so an edited translation needs no build step.
"""

from functools import cache, reduce
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, support
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE = "en"
SHELL = Path(__file__).parent / "web"
"""The package whose catalogues have every text that is not a game's."""


def catalogue_path(package: Path, language: str) -> Path:
    return package / "translations" / ("messages.pot" if language == SOURCE else f"{language}.po")


@cache
def catalogue(package: Path, language: str) -> Catalog:
    """Empty for a package that has none."""
    path = catalogue_path(package, language)
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), locale=language)


@cache
def compiled(packages: tuple[Path, ...], language: str) -> support.Translations:
    return reduce(support.Translations.merge, (compile_one(catalogue(each, language)) for each in packages))


def compile_one(messages: Catalog) -> support.Translations:
    write_mo(data := BytesIO(), messages)
    return support.Translations(BytesIO(data.getvalue()))


@cache
def for_browser(package: Path, language: str) -> dict[str, dict[str, Any]]:
    """`codes` words the server's messages, and `texts` the scripts' own. Plurals go by CLDR's names."""
    plural = compiled((package,), language).plural
    forms = {Locale.parse(language).plural_form(n): plural(n) for n in range(30)}
    found: dict[str, dict[str, Any]] = {"codes": {}, "texts": {}}
    for message in catalogue(package, language):
        wording = message.id if language == SOURCE else message.string
        in_script = language != SOURCE and any(file.endswith(".js") for file, _ in message.locations)
        if not wording or not all(wording) or message.fuzzy or not (message.context or in_script):
            continue
        entry = wording if isinstance(wording, str) else {form: wording[at] for form, at in forms.items()}
        source = message.id if isinstance(message.id, str) else message.id[0]
        found["codes" if message.context else "texts"][message.context or source] = entry
    return found
