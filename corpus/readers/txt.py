"""Plain text."""

from lexema.corpus.readers import Prose, clean, decode


def read(data: bytes) -> Prose:
    return Prose(clean(decode(data)))
