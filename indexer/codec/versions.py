"""The releases of Whoosh whose file formats a collection is tested to write and read."""

import whoosh

from lexema.corpus.errors import CollectionError
from lexema.corpus.messages import _

TESTED = {"2.7.4": "whoosh", "3.54.0": "whoosh3"}  # `make test-fork` installs the second


def check_whoosh() -> None:
    """Refuse an untested Whoosh: forks share its import name, but their formats may differ."""
    if (version := whoosh.versionstring()) not in TESTED:
        one, other = (f"{name}=={number}" for number, name in TESTED.items())
        message = _(
            "A collection needs %(one)s or %(other)s, but the Whoosh here is %(version)s."
            " Install one of those, or give Lexema an environment of its own."
            " The plug-in has no such limit.",
            one=one,
            other=other,
            version=version,
        )
        raise CollectionError(message)
