"""Every error that Lexema raises on purpose. Messages name the cause and the place."""

NO_TEXT = "the file has no text"
HOLDS_TERMS = "holds terms, not texts; add them with `lexema terms import`"


class LexemaError(Exception):
    """Base of Lexema's errors."""


class InputError(LexemaError):
    """A path, file or record cannot be used."""


class CollectionError(LexemaError):
    """A collection is missing, empty, damaged or of a newer format."""


class WorkerError(LexemaError):
    """A worker process died, or a cluster cannot be used."""


class UsageError(LexemaError, ValueError):
    """A query, term or option makes no sense as given."""


class NotFoundError(UsageError):
    """No document, passage or act has the given name."""


def check_limit(limit: int) -> None:
    if limit < 0:
        raise UsageError("A limit cannot be negative.")


def check_paging(limit: int, page: int) -> None:
    if limit < 0 or page < 1:
        raise UsageError("A limit cannot be negative, and pages are numbered from 1.")
