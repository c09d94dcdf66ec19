"""A disk that promises no more than it must: what was not synced may be kept, lost or torn."""

from dataclasses import dataclass, field
from pathlib import Path

BLOCK = 4096
FATES = ("lost", "mixed", "kept")
"""Of all that was not synced. If mixed, each change has its own, and a write's may be to be torn."""


@dataclass(eq=False)
class File:
    synced: bytearray = field(default_factory=bytearray)
    pending: list = field(default_factory=list)

    def sync(self):
        for call in self.pending:
            _change(self.synced, call)
        self.pending.clear()

    def after_cut(self, survives, chance):
        content = self.synced.copy()
        for call in self.pending:
            if chance and call.kind == "W" and chance.random() < 0.2:
                _tear(content, call, chance)
            elif survives():
                _change(content, call)
        return content


def _change(content, call):
    if call.kind == "T":
        content[:] = content[: call.offset].ljust(call.offset, b"\0")
    else:
        _put(content, call.offset, call.data)


def _put(content, offset, data):
    content += bytes(max(0, offset - len(content)))
    content[offset : offset + len(data)] = data


def _tear(content, call, chance):
    """The write stops part-way. The block that it stopped in may be noise, old bytes and all."""
    done = chance.randrange(len(call.data))
    _put(content, call.offset, call.data[:done])
    if chance.random() < 0.5:
        _put(content, (call.offset + done) // BLOCK * BLOCK, chance.randbytes(BLOCK))


@dataclass
class Naming:
    """One atomic change of names. It is safe once each of its directories is synced."""

    names: dict
    unsynced: set


class Disk:
    """Begins as `root` is now, and follows the calls that the shim noted."""

    def __init__(self, root):
        self._root = root
        self._inodes = {}
        names = {path: self._adopt(path) for path in (root, *root.rglob("*"))}
        self._namings = [Naming(names, set())]

    def _adopt(self, path):
        """A directory stands for itself, since none is ever renamed."""
        node = self._inodes[path.stat().st_ino] = (
            path if path.is_dir() else File(bytearray(path.read_bytes()))
        )
        return node

    def follow(self, call):
        if call.kind == "S":
            self._sync(self._inodes[call.inode])
        elif call.kind in "WT":
            self._inodes[call.inode].pending.append(call)
        elif call.kind != "N":
            self._name(call, *map(Path, call.data.decode().split("\n")))

    def _sync(self, node):
        if isinstance(node, File):
            node.sync()
        for naming in self._namings:
            naming.unsynced.discard(node)

    def _name(self, call, path, old):
        if call.kind in "CM":
            self._inodes[call.inode] = File() if call.kind == "C" else path
        names = {path: None if call.kind == "U" else self._inodes[call.inode]}
        if call.kind == "R":
            names[old] = None
        self._namings.append(Naming(names, {name.parent for name in names}))

    def cut(self, target, fate, chance):
        """Makes `target` what the next start finds, if the power fails now."""

        def survives():
            return fate == "kept" or (fate == "mixed" and chance.random() < 0.7)

        names = {}
        for naming in self._namings:
            if not naming.unsynced or survives():
                names |= naming.names
        placed = {}
        for path, node in sorted(names.items()):
            place = target / path.relative_to(self._root)
            if node is None or not place.parent.is_dir():
                continue
            if node in placed:
                place.hardlink_to(placed[node])
            elif isinstance(node, File):
                placed[node] = place
                place.write_bytes(node.after_cut(survives, chance if fate == "mixed" else None))
            else:
                place.mkdir()
