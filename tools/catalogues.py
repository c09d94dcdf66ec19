"""Brings Boardside's own catalogues up to date with the code: python -m tools.catalogues"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog

from companion.cli.extraction import Text, message_texts, page_texts, source_files, template_of, update

ROOT = Path(__file__).parent.parent
SHELL = ROOT / "companion/web"
BUILT_IN = sorted(file.parent for file in ROOT.glob("companion/games/*/__init__.py"))
OWNERS = (SHELL, *BUILT_IN)
HEADER = "# The texts of Boardside. Translations are model-made."


def sources() -> list[Path]:
    return source_files(ROOT / "companion", ROOT / "firmware")


def server_texts() -> Iterator[Text]:
    return message_texts(sources())


def extracted() -> dict[Path, Catalog]:
    """By package, the texts that its code holds today."""
    texts = defaultdict(list)
    for text in (*server_texts(), *page_texts(sources())):
        texts[next((game for game in BUILT_IN if text.file.is_relative_to(game)), SHELL)].append(text)
    return {owner: template_of(texts[owner], ROOT, "Boardside", HEADER) for owner in OWNERS}


def main() -> None:
    for owner, template in extracted().items():
        print(*update(owner, template), sep="\n")


if __name__ == "__main__":
    main()
