"""Plain text."""

from lexema.corpus.readers import Prose, clean, decode
from lexema.corpus.wrapping import unwrap


def read(data: bytes) -> Prose:
    text = clean(decode(data))
    if " \n" in text:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return Prose(unwrap(text))
