"""How much one file may hold. docs/files.md states these."""

from collections.abc import Callable, Mapping

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _

MAX_FILE_BYTES = 1 << 30  # after unpacking
MAX_PROSE_BYTES = 256 << 20  # for the formats with one document a file
MAX_CELLS = 50_000_000  # in the rectangle that a sheet's values span
MAX_JSON_DEPTH = 100
MAX_ZIP_BYTES = 8 << 30
MAX_ZIP_FILES = 200_000
MAX_ZIP_DEPTH = 3
# Real text packs about 5 to 1, and a word processor's markup 50 to 1.
MAX_PACKING_RATIO = 200
ANY_RATIO_BYTES = 32 << 20

Loader = Callable[[int], bytes]  # returns a file's bytes, or refuses if it is over the given size
Loaders = Mapping[str, Loader]  # by the file's name in its source


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(_("larger than the limit of %(limit)s MiB; split it", limit=limit >> 20))


def unpacking_allowance(packed: int) -> int:
    return max(ANY_RATIO_BYTES, packed * MAX_PACKING_RATIO)


def check_unpacked(size: int, packed: int, limit: int) -> None:
    if size > limit:
        cause = _("unpacks to more than the limit of %(limit)s MiB; split it", limit=limit >> 20)
        raise InputError(cause)
    if size > unpacking_allowance(packed):
        cause = _(
            "unpacks to more than the limit of %(limit)s times its size", limit=MAX_PACKING_RATIO
        )
        raise InputError(cause)
