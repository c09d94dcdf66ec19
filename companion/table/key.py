"""The table's key, which every change by phone takes."""

import secrets

from companion.engine import Illegal
from companion.store.folder import Folder


def same(given: str, wanted: str) -> bool:
    """Compares in constant time."""
    return secrets.compare_digest(given.encode("utf-8", "replace"), wanted.encode("utf-8", "replace"))


class Key:
    """The key that is kept in the data directory, unless a `fixed` one is given."""

    def __init__(self, folder: Folder, fixed: str | None) -> None:
        self._folder, self._fixed = folder, fixed is not None
        self.text = fixed or folder.key()
        self.token = secrets.token_urlsafe()
        """Opens like the key, for the commands of the user who runs the table."""

    def matches(self, given: str) -> bool:
        return same(given, self.text) | same(given, self.token)

    def replace(self) -> None:
        if self._fixed:
            raise Illegal("fixed_key", "This table's key was given with --key. Change it there.")
        self.text = self._folder.new_key()
