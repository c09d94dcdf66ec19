"""Everything that is kept on disk, and all that touches SQLite."""

from companion.store.automatic import automatic_backups
from companion.store.backups import Prepared, back_up_folder, check_backup
from companion.store.dates import DateSource
from companion.store.errors import CannotOpen, CannotSave, Damaged, NotFound, Unplayable
from companion.store.folder import Folder
from companion.store.history import FullSummary, Summary
from companion.store.rows import Saved, trying
from companion.store.store import Store, open_store

__all__ = [
    "CannotOpen",
    "CannotSave",
    "Damaged",
    "DateSource",
    "Folder",
    "FullSummary",
    "NotFound",
    "Prepared",
    "Saved",
    "Store",
    "Summary",
    "Unplayable",
    "automatic_backups",
    "back_up_folder",
    "check_backup",
    "open_store",
    "trying",
]
