"""Curators' accounts, with their passwords, sign-ins and API tokens: `Collection.accounts`."""

import hashlib
import re
import secrets
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from time import time

from lexema.corpus.errors import CollectionError, UsageError
from lexema.corpus.store.database import Store
from lexema.settings import read_settings
from lexema.workspace.workspace import disk_errors

SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 256
_NAME = re.compile(r"\w[\w.@-]{0,63}")


@dataclass(frozen=True)
class Token:
    id: str
    label: str
    created: str


@dataclass(frozen=True)
class Account:
    name: str
    created: str
    tokens: list[Token]


@dataclass(frozen=True)
class Identity:
    name: str
    stamp: str  # random, and new with each password: a sign-in lasts only as long as it does


class Accounts:
    """The accounts. They are read on a connection of their own, so no request waits for a build."""

    def __init__(self, path: Path) -> None:
        self._reader = Store(path)
        self._signed_out: set[str] = set()  # holds at once, though the store is busy or full

    def close(self) -> None:
        self._reader.close()

    def list(self) -> list[Account]:
        tokens = self._reader.run("SELECT account, id, label, created FROM tokens ORDER BY rowid")
        return [
            Account(name, created, [Token(*token) for owner, *token in tokens if owner == name])
            for name, created in self._reader.run("SELECT name, created FROM accounts ORDER BY 1")
        ]

    def add(self, name: str, password: str, *, invitation: str | None = None) -> Identity:
        """Make an account. Any invitation ends with it, whether or not it was used."""
        made, hashed = Identity(plain_name(name), secrets.token_urlsafe()), _hash_password(password)
        with self._writing() as store:
            if invitation is not None and not self.is_invited(invitation):
                raise UsageError("This invitation is no longer valid.")
            self.check_new_name(name)
            store.run(
                "INSERT INTO accounts VALUES (?, ?, ?, ?)", made.name, hashed, made.stamp, _now()
            )
            store.run("DELETE FROM secrets WHERE name = 'invitation'")
        return made

    def check_new_name(self, name: str) -> None:
        if not is_name(name):
            raise UsageError(f"A name is 1 to 64 letters, digits or . _ @ -, not {name!r}.")
        if self._identity("name = ?", plain_name(name)):
            raise UsageError(f"There is already an account called {name!r}.")

    def remove(self, name: str) -> None:
        """End an account, its sign-ins and its tokens. Its decisions stay."""
        with self._writing() as store:
            store.run("DELETE FROM accounts WHERE name = ?", self.find(name))

    def set_password(self, name: str, password: str) -> None:
        """Change a password, which ends the account's sign-ins and tokens."""
        hashed, stamp = _hash_password(password), secrets.token_urlsafe()
        with self._writing() as store:
            name = self.find(name)
            store.run(
                "UPDATE accounts SET password = ?, stamp = ? WHERE name = ?", hashed, stamp, name
            )
            store.run("DELETE FROM tokens WHERE account = ?", name)

    def issue_token(self, name: str, label: str = "") -> str:
        """Return a new token, written `lexema_ID_SECRET`. Only its digest is kept."""
        if not label.isprintable():
            raise UsageError(f"A label is one line of text, not {label!r}.")
        id_ = secrets.token_hex(4)
        token = f"lexema_{id_}_{secrets.token_hex(32)}"
        with self._writing() as store:
            row = id_, self.find(name), _digest(token), label, _now()
            store.run("INSERT INTO tokens VALUES (?, ?, ?, ?, ?)", *row)
        return token

    def revoke_token(self, id: str) -> None:
        with self._writing() as store:
            if not (id.isascii() and store.run("SELECT 1 FROM tokens WHERE id = ?", id)):
                raise UsageError(f"No token has the id {id!r}. See: lexema user list")
            store.run("DELETE FROM tokens WHERE id = ?", id)

    def find(self, name: str) -> str:
        """Return an account's name as it is stored."""
        if found := is_name(name) and self._identity("name = ?", plain_name(name)):
            return found.name
        raise UsageError(f"There is no account called {name!r}. See: lexema user list")

    def by_password(self, name: str, password: str) -> Identity | None:
        query = "SELECT password, name, stamp FROM accounts WHERE name = ?"
        rows = self._reader.run(query, plain_name(name)) if is_name(name) else []
        is_right = _matches_hash(password, rows[0][0] if rows else None)
        return Identity(*rows[0][1:]) if is_right else None

    def by_sign_in(self, stamp: str, sign_in: str) -> Identity | None:
        query = "SELECT 1 FROM sign_outs WHERE sign_in = ?"
        is_signed_out = sign_in in self._signed_out or self._reader.run(query, sign_in)
        return None if is_signed_out else self._identity("stamp = ?", stamp)

    def sign_out(self, sign_in: str, until: float) -> None:
        """Refuse every copy of one sign-in's cookie, up to the time when it would have ended."""
        self._signed_out.add(sign_in)
        with self._writing() as store:
            store.run("DELETE FROM sign_outs WHERE until < ?", time())
            store.run("INSERT OR IGNORE INTO sign_outs VALUES (?, ?)", sign_in, until)
        self._signed_out.discard(sign_in)

    def by_token(self, token: str) -> Identity | None:
        owner = "name = (SELECT account FROM tokens WHERE digest = ?)"
        return self._identity(owner, _digest(token))

    def invite(self) -> str | None:
        """Return a new key for making the first account; None if there is an account."""
        if self.list():
            return None
        key = secrets.token_urlsafe()
        with self._writing() as store:
            store.run(
                "INSERT OR REPLACE INTO secrets SELECT 'invitation', ?"
                " WHERE NOT EXISTS (SELECT 1 FROM accounts)",
                _digest(key),
            )
        return key

    def is_invited(self, key: str) -> bool:
        return secrets.compare_digest(self._secret("invitation"), _digest(key))

    def session_secret(self) -> str:
        """Return the key that signs cookies. If it can be stored, a restart signs nobody out."""
        if not self._secret("session"):
            with suppress(CollectionError), self._writing():  # the first write makes it
                pass
        return self._secret("session") or secrets.token_hex(32)

    @property
    def are_required(self) -> bool:
        """Whether the collection is private."""
        return read_settings(self._reader).private

    def _identity(self, condition: str, value: str) -> Identity | None:
        rows = self._reader.run(f"SELECT name, stamp FROM accounts WHERE {condition}", value)
        return Identity(*rows[0]) if rows else None

    def _secret(self, name: str) -> str:
        rows = self._reader.run("SELECT value FROM secrets WHERE name = ?", name)
        return str(rows[0][0]) if rows else ""

    @contextmanager
    def _writing(self) -> Iterator[Store]:
        """Open a transaction on a new connection, since a write may wait and reads must not."""
        with closing(Store(self._reader.path)) as store, store.transaction():
            # Once only, so that whoever then opens the file to a group is not overruled.
            if not self._secret("session"):
                _close_to_others(store.path)
                store.run("INSERT INTO secrets VALUES ('session', ?)", secrets.token_hex(32))
            yield store


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower()


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(plain_name(name)))


def is_password(password: str) -> bool:
    return SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD


def _hash_password(password: str) -> str:
    from werkzeug.security import generate_password_hash

    if not is_password(password):
        raise UsageError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in password):
        raise UsageError("A password is one line of printable text.")
    return generate_password_hash(_normalised(password))


def _matches_hash(password: str, hashed: str | None) -> bool:
    """Check a password. With no hash it takes as long, so timing reveals no account's name."""
    from werkzeug.security import check_password_hash

    return check_password_hash(hashed or _decoy(), _normalised(password)) and bool(hashed)


@cache
def _decoy() -> str:
    return _hash_password(secrets.token_hex())


def _normalised(password: str) -> str:
    """Return one Unicode form, since keyboards differ in how they encode an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _digest(secret: str) -> str:
    """Hash a long random secret, which needs no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _close_to_others(store: Path) -> None:
    """Let only the owner read the store. SQLite gives later log files the same mode."""
    if sys.platform == "win32":  # which has no such modes, and may refuse to touch an open file
        return
    with disk_errors(store):
        for suffix in "", "-wal", "-shm":
            with suppress(FileNotFoundError):
                Path(f"{store}{suffix}").chmod(0o600)
