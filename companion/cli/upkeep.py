"""The address, the key, backups and imports, whether or not the table is running."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import segno

from companion.cli.running import Running
from companion.engine import Refusal
from companion.engine.text import decode, printable
from companion.store.backups import back_up_folder, check_backup
from companion.store.errors import NotFound
from companion.store.folder import Folder
from companion.store.store import open_store


def show_link(link: str) -> None:
    segno.make_qr(link).terminal(compact=True, border=2)
    print(f"Scan this, or open {link}", flush=True)


def address(arguments: Namespace) -> None:
    if not (server := Running.on(folder := Folder(arguments.data))):
        raise Refusal("not_running", "No table is running on {path}.", path=str(folder.path))
    show_link(server.call("GET", "/api/access")["link"])


def key(arguments: Namespace) -> None:
    if server := Running.on(folder := Folder(arguments.data)):
        access = server.call("POST", "/api/key") if arguments.new else server.call("GET", "/api/access")
        print(parse_qs(urlsplit(access["link"]).query)["key"][0])
    else:
        with folder.locked():
            print(folder.new_key() if arguments.new else folder.key())


def new_file(target: Path, name: str) -> Path:
    """A path that overwrites nothing. In a directory, the file gets `name`."""
    if target.is_dir():
        target /= name
    if target.exists():
        raise Refusal("file_exists", "{path} exists already. Choose another name.", path=str(target))
    if not target.parent.is_dir():
        raise NotFound("no_directory", "There is no directory {path}.", path=str(target.parent))
    return target


def backup(arguments: Namespace) -> None:
    folder, target = Folder(arguments.data), arguments.file
    if not folder.database.exists():
        raise NotFound("no_store", "{path} holds no table to back up.", path=str(folder.path))
    target = target and new_file(target, "boardside-backup.sqlite")
    print(f"The backup is {printable(str(back_up_folder(folder, target)))}")


def restore(arguments: Namespace) -> None:
    folder = Folder(arguments.data)
    path: Path = arguments.file
    if not path.exists() and (folder.backups / path).exists():
        path = folder.backups / path
    with path.open("rb") as file:
        check_backup(path)  # a clear refusal before anything is sent or opened
        if server := Running.on(folder):
            is_offered = server.call("GET", "/api/state")["rescue"] == {"backup": path.name}
            is_offered &= path.resolve().parent == folder.backups
            name = path.name if is_offered else server.call("PUT", "/api/backups", file)["name"]
            server.call("POST", f"/api/backups/{name}/restore")
        else:
            with open_store(folder) as store, store.backups.preparing(path) as prepared:
                store.restore(prepared)
    print("Restored. What it replaced is among the backups.")


def import_games(arguments: Namespace) -> None:
    """In a terminal, it asks first."""
    from companion.exports.importing import MAX_BYTES, Importer

    with arguments.file.open("rb") as file:
        decode(data := file.read(MAX_BYTES + 1), "replace", MAX_BYTES)  # too much is not even sent

    def run(preview: bool) -> Any:
        if server := Running.on(folder := Folder(arguments.data)):
            return server.call("POST", f"/api/history/import?preview={preview:d}", data)
        with open_store(folder) as store:
            return Importer(store).run(data, preview)

    found = run(preview := arguments.preview or sys.stdin.isatty())
    lines = [f"{each['plays']:6} {each['title']}" for each in found["titles"]]
    lines += [f"Left out: {each['where']['text']}: {each['why']['text']}" for each in found["reasons"]]
    lines += [f"It seems to be game {found['same_as']} of the history."] if "same_as" in found else []
    print(*map(printable, lines), sep="\n")
    print("New: {added}. In the history already: {known}. Left out: {left_out}.".format_map(found))
    if preview and not arguments.preview and found["added"]:
        print("Add them? [y/N] ", end="", flush=True)
        found = run(preview=False) if sys.stdin.readline().lower().startswith("y") else found
    print("Imported. The history page can take that back." if found["id"] else "Nothing was added.")
