"""Collects the texts in Python, scripts and templates, and brings a package's catalogues up to date."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po
from jinja2 import TemplateSyntaxError

from companion.catalogues import SOURCE, catalogue, catalogue_path
from companion.settings import LANGUAGES

_EXTRACTORS: dict[str, tuple[str, Any]] = {
    ".py": ("python", {"gettext": None}),
    ".html": ("jinja2.ext:babel_extract", {"_": None}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}),
}


class Text(NamedTuple):
    code: str | None
    """The code of a message of the server."""
    english: str | tuple[str, ...]
    file: Path


def source_files(*folders: Path) -> list[Path]:
    return sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in _EXTRACTORS)


def _message_classes(trees: list[ast.Module]) -> set[str]:
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = {"Message", "Counted", "Refusal", "Illegal", "Malformed", "Fault"}
    while more := {node.name for node in classes if names & set(map(_name, node.bases))} - names:
        names |= more
    return names


def _name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def message_texts(files: Iterable[Path]) -> Iterator[Text]:
    trees = {file: ast.parse(file.read_bytes(), file) for file in files if file.suffix == ".py"}
    classes = _message_classes(list(trees.values()))
    for file, tree in trees.items():
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno):
            literals = [str(part.value) for part in call.args if isinstance(part, ast.Constant)]
            if _name(call.func) in classes and len(literals) > 1:
                code, *forms = literals
                yield Text(code, forms[0] if len(forms) == 1 else tuple(forms), file)


def page_texts(files: Iterable[Path]) -> Iterator[Text]:
    options = {"template_string": True, "parse_template_string": True, "jsx": False, "silent": "false"}
    for file in files:
        method, keywords = _EXTRACTORS[file.suffix]
        try:
            found = extract_from_file(method, file, keywords, options=options)
        except (UnicodeError, TemplateSyntaxError) as error:
            raise SyntaxError(f"{file.name}: {error}") from error
        yield from (Text(None, english, file) for _, english, _, _ in found)


def template_of(texts: Iterable[Text], root: Path, project: str, header: str) -> Catalog:
    """The English catalogue. It names files by their path from `root`."""
    template = Catalog(project=project, header_comment=header, fuzzy=False)
    for code, english, file in texts:
        template.add(english, context=code, locations=[(file.relative_to(root).as_posix(), 0)])
    return template


def update(package: Path, template: Catalog) -> Iterator[str]:
    """Writes the package's catalogues, keeping what is translated. Says of each how much is left."""
    _save(template, catalogue_path(package, SOURCE))
    for language in sorted(LANGUAGES.keys() - {SOURCE}):
        messages, path = _translated(template, package, language), catalogue_path(package, language)
        _save(messages, path)
        empty = sum(not (message.string and all(message.string)) for message in messages)
        yield f"{path}: {empty} of {len(messages)} to translate"


def _translated(template: Catalog, owner: Path, language: str) -> Catalog:
    old = catalogue(owner, language)
    new = Catalog(language, project=template.project, header_comment=template.header_comment, fuzzy=False)
    for message in list(template)[1:]:
        before = old.get(message.id, message.context)
        blank = ("",) * new.num_plurals if message.pluralizable else ""
        string = before.string if before and before.id == message.id else blank
        new.add(message.id, string, message.locations, context=message.context)
    return new


def _save(messages: Catalog, path: Path) -> None:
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
