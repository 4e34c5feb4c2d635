"""The releases of Whoosh whose file formats a collection is tested to write and read."""

import whoosh

from lexema.corpus.errors import CollectionError

TESTED = {"2.7.4": "whoosh", "3.54.0": "whoosh3"}  # `make test-fork` installs the second


def check_whoosh() -> None:
    """Forks share the import name, and a change in their formats could give wrong results."""
    if (version := whoosh.versionstring()) not in TESTED:
        tested = " or ".join(f"{name}=={number}" for number, name in TESTED.items())
        raise CollectionError(
            f"A collection needs {tested}, but the Whoosh here is {version}. Install one of those,"
            " or give Lexema an environment of its own. The plug-in has no such limit."
        )
