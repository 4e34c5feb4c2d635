"""Lists the files of a source. This runs over every file at each `index`, so it avoids pathlib."""

import errno
import os
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from lexema.corpus.documents import Problem
from lexema.corpus.errors import InputError, cannot_read
from lexema.corpus.messages import _, message_of
from lexema.corpus.readers.archives import list_members, open_zip
from lexema.corpus.readers.dispatch import File
from lexema.corpus.readers.formats import format_of, is_hidden, style_sheets_among
from lexema.corpus.text.cleaning import clean, printable


@dataclass
class Listing:
    files: dict[str, File] = field(default_factory=dict)  # by name
    problems: list[Problem] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)  # files and folders that may still be there

    @property
    def is_empty(self) -> bool:
        return not self.files and not self.problems

    def has_lost(self, name: str) -> bool:
        """Whether a file that is not listed is known to be gone."""
        return not any(
            not prefix or f"{name}/".startswith(f"{prefix.rstrip('/')}/")
            for prefix in self.unlisted
        )

    def add(self, file: File) -> None:
        if self.files.setdefault(file.name, file) is not file:
            self.problems.append(Problem(file.place, _("another file has the same name")))

    def fail(self, prefix: str, path: str, error: Exception) -> None:
        cause = message_of(error)
        if isinstance(error, OSError):
            cause = cannot_read(error.strerror, error.errno)
        self.problems.append(Problem(clean(path), cause))
        self.unlisted.append(prefix)


def list_files(source: Path, skipped: Collection[Path] = ()) -> Listing:
    """List a file, a folder or a zip, without hidden files, link loops and `skipped`."""
    listing, path = Listing(), str(source)
    if source.is_dir():
        _walk(listing, path, "", {path, *map(str, skipped)})
    elif source.is_file():
        _add_file(listing, clean(source.name), path, source.stat(), is_source=True)
    _attach_style_sheets(listing.files)
    return listing


def _attach_style_sheets(files: dict[str, File]) -> None:
    """Make style sheets part of the web pages, so that a change in one rereads the pages."""
    if sheets := {name: files.pop(name) for name in style_sheets_among(files)}:
        version = zlib.crc32(ascii([(n, file.signature) for n, file in sheets.items()]).encode())
        for name, file in files.items():
            if format_of(name).takes_style_sheets:
                signature = f"{file.signature} {version}"
                files[name] = file._replace(signature=signature, style_sheets=sheets)


def _walk(listing: Listing, folder: str, prefix: str, seen: set[str]) -> None:
    try:
        entries = sorted(os.scandir(folder), key=attrgetter("name"))
    except OSError as error:
        listing.fail(prefix, folder, error)
        return
    for entry in entries:
        name, path = entry.name, entry.path
        if is_hidden(name) or path in seen:
            continue
        name = prefix + (name if name.isascii() else clean(name))
        try:
            if entry.is_dir():
                if (real := os.path.realpath(path)) not in seen:
                    seen.add(real)
                    _walk(listing, path, f"{name}/", seen)
            elif entry.is_file():
                _add_file(listing, name, path, entry.stat())
            elif entry.is_symlink() and not os.path.exists(path):  # noqa: PTH110
                listing.fail(name, path, InputError(_("a broken link; any earlier text is kept")))
        except OSError as error:
            if error.errno != errno.ELOOP:
                listing.fail(name, path, error)


def _add_file(
    listing: Listing, name: str, path: str, status: os.stat_result, is_source: bool = False
) -> None:
    if name[-4:].lower() == ".zip":
        _add_zip(listing, path, "" if is_source else f"{name}/")
    else:
        signature = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        listing.add(File(name, path, printable(path), status.st_size, signature))


def _add_zip(listing: Listing, path: str, prefix: str) -> None:
    try:
        with open_zip(path) as archive:
            members = list_members(archive)
    except (InputError, OSError) as error:
        listing.fail(prefix, path, error)
        return
    if not members:
        listing.problems.append(Problem(clean(path), _("the zip has no files")))
    for name, member in members:
        size, place = member.file_size, printable(f"{path}/{name}")
        signature = f"{size} {member.CRC} {member.flag_bits}"
        listing.add(File(prefix + name, path, place, size, signature, member))
