"""Brings the gettext catalogues up to date with the code: python -m tools.catalogues"""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from companion.web.languages import LANGUAGES, SOURCE, catalogue, catalogue_path
from companion.web.pages import PACKAGES, SHELL

ROOT = Path(__file__).parent.parent
OWNERS = (SHELL, *PACKAGES.values())
HEADER = "# The texts of Boardside. Translations are model-made. See docs/pages.md."

_EXTRACTORS = {
    ".py": ("python", {"gettext": None}),
    ".html": ("jinja2.ext:babel_extract", {"_": None}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}),
}


class Text(NamedTuple):
    code: str | None
    """The code of a message of the server."""
    english: str | tuple[str, ...]
    file: Path


def sources() -> list[Path]:
    files = (file for folder in ("companion", "firmware") for file in (ROOT / folder).rglob("*"))
    return sorted(file for file in files if file.suffix in _EXTRACTORS)


def _message_classes(trees: list[ast.Module]) -> set[str]:
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = {"Message", "Refusal", "Fault"}
    while more := {node.name for node in classes if names & set(map(_name, node.bases))} - names:
        names |= more
    return names


def _name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def server_texts() -> Iterator[Text]:
    trees = {file: ast.parse(file.read_bytes()) for file in sources() if file.suffix == ".py"}
    classes = _message_classes(list(trees.values()))
    for file, tree in trees.items():
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno):
            literals = [str(part.value) for part in call.args if isinstance(part, ast.Constant)]
            if _name(call.func) in classes and len(literals) > 1:
                code, *forms = literals
                yield Text(code, forms[0] if len(forms) == 1 else tuple(forms), file)


def page_texts() -> Iterator[Text]:
    options = {"template_string": True, "parse_template_string": True, "jsx": False, "silent": "false"}
    for file in sources():
        method, keywords = _EXTRACTORS[file.suffix]
        for _, english, _, _ in extract_from_file(method, file, keywords, options=options):
            yield Text(None, english, file)


def extracted() -> dict[Path, Catalog]:
    """By package, the texts that its code holds today."""
    found = {owner: Catalog(project="Boardside", header_comment=HEADER, fuzzy=False) for owner in OWNERS}
    for code, english, file in (*server_texts(), *page_texts()):
        owner = next((package for package in PACKAGES.values() if file.is_relative_to(package)), SHELL)
        found[owner].add(english, context=code, locations=[(file.relative_to(ROOT).as_posix(), 0)])
    return found


def _translated(template: Catalog, owner: Path, language: str) -> Catalog:
    old = catalogue(owner, language)
    new = Catalog(language, project="Boardside", header_comment=HEADER, fuzzy=False)
    for message in list(template)[1:]:
        before = old.get(message.id, message.context)
        blank = ("",) * new.num_plurals if message.pluralizable else ""
        string = before.string if before and before.id == message.id else blank
        new.add(message.id, string, message.locations, context=message.context)
    return new


def save(messages: Catalog, path: Path) -> None:
    """Without dates and addresses, so that the same texts make the same file."""
    wanted = ("Project-Id-Version", "Language:", "Plural-Forms", "MIME-Version", "Content-")
    messages.version = "1"
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, messages, width=0, include_lineno=False)
    header, gap, rest = path.read_text("utf-8").partition("\n\n")
    starts = ("#", "msg", *(f'"{name}' for name in wanted))
    kept = "\n".join(line for line in header.splitlines() if line.startswith(starts))
    path.write_text(kept + gap + rest.rstrip() + "\n", "utf-8")


def main() -> None:
    for owner, template in extracted().items():
        save(template, catalogue_path(owner, SOURCE))
        for language in sorted(LANGUAGES.keys() - {SOURCE}):
            messages, path = _translated(template, owner, language), catalogue_path(owner, language)
            save(messages, path)
            empty = sum(not (message.string and all(message.string)) for message in messages)
            print(f"{path.relative_to(ROOT)}: {empty} of {len(messages)} to translate")


if __name__ == "__main__":
    main()
