"""Format 1 of the project file, which every later release must open. `docs/architecture.md` describes it.

The first page is not encrypted, and holds nothing but these definitions and the key slot. They must fit on it.
"""

import re
from pathlib import Path

import sqlcipher3

from engine.core.findings import Refusal
from engine.project.keys import Secret

FORMAT = 1
APPLICATION = b"EduF"
PAGE = 16384
BACKUPS = ".edufair-backups"
# A page ends in 80 bytes of IV and HMAC, and SQLCipher must have at least one block to encrypt.
_IN_THE_CLEAR = PAGE - 80 - 16

TABLES = (
    "CREATE TABLE project (id TEXT NOT NULL, erasing INTEGER NOT NULL, slot_for_backups TEXT)",
    "CREATE TABLE columns (digest TEXT NOT NULL, piece INTEGER NOT NULL, arrow BLOB NOT NULL, "
    "PRIMARY KEY (digest, piece))",
    "CREATE TABLE imports (number INTEGER PRIMARY KEY AUTOINCREMENT, made TEXT NOT NULL, content TEXT NOT NULL)",
    "CREATE TABLE runs (number INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, made TEXT NOT NULL, "
    "school_year TEXT NOT NULL, import_number INTEGER, content TEXT NOT NULL)",
    "CREATE TABLE attachments (run INTEGER NOT NULL, name TEXT NOT NULL, content TEXT NOT NULL, "
    "PRIMARY KEY (run, name))",
    "CREATE TABLE decisions (school_year TEXT NOT NULL, student TEXT NOT NULL, listed INTEGER, reason TEXT NOT NULL, "
    "notes TEXT NOT NULL, support TEXT NOT NULL, support_by TEXT NOT NULL, review TEXT, "
    "PRIMARY KEY (school_year, student))",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, made TEXT NOT NULL, action TEXT NOT NULL, run INTEGER, "
    "school_year TEXT, count INTEGER)",
)
_COUNTERS = "CREATE TABLE sqlite_sequence(name,seq)"
_KEY_SLOT = "CREATE TABLE key_slot (slot DEFAULT '{}')"
_SLOT_TEXT = "[a-z0-9:-]+"


def connect(path: Path, secret: Secret | None) -> sqlcipher3.Connection:
    connection = sqlcipher3.connect(path.absolute(), timeout=0, isolation_level=None, check_same_thread=False)
    cipher = (f"cipher_page_size = {PAGE}", f"cipher_plaintext_header_size = {_IN_THE_CLEAR}")
    for setting in (
        "cipher_log_level = NONE",
        *((f"key = \"x'{secret.cipher_key}'\"", "cipher_compatibility = 4", *cipher) if secret else ()),
        "trusted_schema = OFF",
        "cell_size_check = ON",
        # The system drops this lock when its program ends, however it ends.
        "locking_mode = EXCLUSIVE",
        "secure_delete = ON",
        "temp_store = MEMORY",
        "fullfsync = ON",
    ):
        connection.execute(f"PRAGMA {setting}").fetchall()
    return connection


def set_slot(connection: sqlcipher3.Connection, slot: str) -> None:
    """The slot is part of a table's definition, so it is on the first page and changes in a transaction."""
    if not re.fullmatch(_SLOT_TEXT, slot):
        raise sqlcipher3.DataError("not a key slot")
    connection.execute("DROP TABLE IF EXISTS key_slot")
    connection.execute(_KEY_SLOT.format(slot))


def is_as_defined(connection: sqlcipher3.Connection) -> bool:
    """Whether the file has our tables and nothing else: no view, trigger or expression that a query would run."""
    found = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    slot = re.escape(_KEY_SLOT).replace(re.escape("{}"), _SLOT_TEXT)
    return sorted(sql for (sql,) in found if not re.fullmatch(slot, sql)) == sorted((*TABLES, _COUNTERS))


def backup_folder(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".edufair") + BACKUPS)


def refusal(code: str, path: Path, **values: object) -> Refusal:
    return Refusal(code, file=path.name, backups=backup_folder(path).name, **values)
