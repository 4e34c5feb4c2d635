"""Reads the files in a zip. That is done in memory, so a member's name never reaches the disk."""

import io
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers import limits
from lexema.corpus.readers.formats import is_hidden
from lexema.corpus.text.cleaning import clean

ZIP_START = b"PK\x03\x04"
COMPOUND_START = b"\xd0\xcf\x11\xe0"  # an old Office file, or a new one with a password
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def open_zip(file: str | IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(
            _("damaged: cut short, or not the type of file that its name says")
        ) from None


def list_members(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """Return each file that is not hidden, with its name."""
    entries = archive.infolist()
    if len(entries) > (limit := limits.MAX_ZIP_FILES):
        raise InputError(_("has more than the limit of %(limit)s files; split it", limit=limit))
    # A member that is too large by itself is refused alone, when it is read.
    fitting = [e for e in entries if e.file_size <= limits.unpacking_allowance(e.compress_size)]
    # Members can be made to overlap, so their packed sizes may add up to more than the file's.
    packed = min(sum(each.compress_size for each in fitting), archive.start_dir)
    limits.check_unpacked(sum(each.file_size for each in fitting), packed, limits.MAX_ZIP_BYTES)
    files = (each for each in entries if not each.filename.endswith(("/", "\\")))
    named = ((_name_parts(each), each) for each in files)
    return [("/".join(parts), each) for parts, each in named if not any(map(is_hidden, parts))]


def read_member(archive: ZipFile, member: ZipInfo, limit: int) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise InputError(_("protected by a password; unpack the zip first"))
    limits.check_unpacked(member.file_size, member.compress_size, limit)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def check_package(data: bytes) -> ZipFile | None:
    """Open a DOCX, ODT or XLSX as a zip, to refuse a huge one before a library sees it."""
    if not data.startswith(ZIP_START):
        return None
    package = open_zip(io.BytesIO(data))
    size = sum(part.file_size for part in package.infolist())
    limits.check_unpacked(size, len(data), limits.MAX_FILE_BYTES)
    return package


def _name_parts(member: ZipInfo) -> list[str]:
    name = member.filename
    if not name.isascii() and not member.flag_bits & _UTF8_NAME:
        # Unmarked names are UTF-8 from macOS, and the DOS code page from Western Windows.
        written = name.encode("cp437", "replace")
        try:
            name = written.decode()
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return [part for part in clean(name).replace("\\", "/").split("/") if part.strip(".")]
