"""Word 97-2003 documents, which no permissively licensed library reads well."""

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.office import rtf
from lexema.corpus.readers.prose import Prose


def read(data: bytes) -> Prose:
    if data.startswith(b"{\\rtf"):  # many systems export RTF under this suffix
        return rtf.read(data)
    command = "soffice --headless --convert-to docx FILE.doc"
    cause = _(
        "the old Word format is not read; save it as .docx in Word, or run: %(command)s",
        command=command,
    )
    raise InputError(cause)
