"""Plain text."""

from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.unwrap import unwrap
from lexema.corpus.text.cleaning import clean


def read(data: bytes) -> Prose:
    return Prose(tidy(decode(data)))


def tidy(text: str) -> str:
    text = clean(text)
    if " \n" in text:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return unwrap(text)
