"""shim.c, compiled and set beneath a process."""

import shutil
import struct
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

AVAILABLE = sys.platform == "linux" and shutil.which("cc") is not None
READ_ONLY, HANGING, NOT_SYNCING = "r", "s", "n"
_HEAD = struct.Struct("4Q")


class Call(NamedTuple):
    """`kind` is Create, Mkdir, Unlink, Link, Rename, Write, Truncate or Sync by its initial, or N: sent."""

    kind: str
    inode: int
    offset: int
    data: bytes


class Shim:
    """Watches `root`, a new directory in `scratch`, for each process that is given `env`."""

    def __init__(self, scratch):
        self.root, self._log, self._fault = (scratch.resolve() / name for name in ("disk", "calls", "fault"))
        self.root.mkdir()
        library = scratch / "shim.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        paths = {
            "LD_PRELOAD": library,
            "SHIM_ROOT": self.root,
            "SHIM_LOG": self._log,
            "SHIM_FAULT": self._fault,
        }
        self.env = {name: str(path) for name, path in paths.items()}

    @contextmanager
    def fault(self, letter):
        self._fault.write_text(letter)
        try:
            yield
        finally:
            self._fault.unlink()

    def said(self, text):
        """Notes what a command has printed, as if it were sent."""
        with self._log.open("ab", buffering=0) as log:
            log.write(_HEAD.pack(ord("N"), 0, 0, len(text.encode())) + text.encode())

    def calls(self):
        found = []
        with self._log.open("rb") as log:
            while head := log.read(_HEAD.size):
                kind, inode, offset, size = _HEAD.unpack(head)
                found.append(Call(chr(kind), inode, offset, log.read(size)))
        return found
