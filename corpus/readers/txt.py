"""Plain text."""

from lexema.corpus.readers import Prose, clean, decode
from lexema.corpus.wrapping import unwrap


def read(data: bytes) -> Prose:
    return Prose(unwrap(clean(decode(data))))
