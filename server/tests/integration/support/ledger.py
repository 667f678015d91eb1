"""Goes before probe.py, and gives it a database that it never stops writing to."""

import contextlib
import sqlite3
import threading
import time


def query(*statements: str) -> list[tuple]:
    with contextlib.closing(sqlite3.connect("ledger.db", timeout=30)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def keep_writing() -> None:
    while True:
        with contextlib.suppress(sqlite3.Error):
            query("INSERT INTO debits VALUES (randomblob(200))", "INSERT INTO credits VALUES (randomblob(200))")
        time.sleep(0.01)


def notes() -> list[str]:
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert query("SELECT (SELECT COUNT(*) FROM debits) - (SELECT COUNT(*) FROM credits)") == [(0,)]
    return [note for (note,) in query("SELECT * FROM notes")]


query("PRAGMA journal_mode = WAL", *(f"CREATE TABLE IF NOT EXISTS {name} (value)" for name in ("debits", "credits", "notes")))
threading.Thread(target=keep_writing, daemon=True).start()
