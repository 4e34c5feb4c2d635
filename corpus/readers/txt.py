"""Plain text."""

from lexema.corpus.readers import Prose, clean, decode
from lexema.corpus.wrapping import unwrap


def read(data: bytes) -> Prose:
    return Prose(tidy(decode(data)))


def tidy(text: str) -> str:
    text = clean(text)
    if " \n" in text:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return unwrap(text)
