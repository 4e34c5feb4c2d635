"""What a password may be, and how it is kept and checked."""

import secrets
import unicodedata
from functools import cache

from lexema.corpus.errors import UsageError

SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 256


def is_password(password: str) -> bool:
    return SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD


def hash_password(password: str) -> str:
    from werkzeug.security import generate_password_hash

    if not is_password(password):
        raise UsageError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in password):
        raise UsageError("A password is one line of printable text.")
    return generate_password_hash(_composed(password))


def matches_hash(password: str, hashed: str | None) -> bool:
    """With no hash it takes just as long, so that the time gives no account's name away."""
    from werkzeug.security import check_password_hash

    return check_password_hash(hashed or _decoy(), _composed(password)) and bool(hashed)


@cache
def _decoy() -> str:
    return hash_password(secrets.token_hex())


def _composed(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)
