"""Fingerprints of Lexema's own code and data, which tell when a stored result is out of date.

Files are named by glob patterns within the package, such as `corpus/languages/*.toml`. A module
brings in every module of Lexema that it imports, at any depth. Only meaning counts: comments,
docstrings, formatting and file times do not.
"""

import ast
import json
import os
import sys
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from glob import glob
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypedDict

import xxhash


class Fingerprints(TypedDict):
    """It can be stored as JSON, and given back to `fingerprints` as `known`."""

    digests: dict[str, str]  # by group of files
    modules: list[str]  # all that the groups import
    checksum: str  # of the bytes of all the files


def fingerprints(
    groups: Mapping[str, Sequence[str]], known: Fingerprints | None = None
) -> Fingerprints:
    """Return a digest for each named group of patterns.

    Parsing takes some milliseconds a module, so `known` is returned if no byte has changed since.
    """
    patterns = [pattern for group in groups.values() for pattern in group]

    def checksum(modules: list[str]) -> str:
        return digest(groups, sys.version_info[:2], bytes_digest([*patterns, *modules]))

    if known and known["checksum"] == checksum(known["modules"]):
        return known
    files = {name: with_imports(group) for name, group in groups.items()}
    digests = {name: digest([_parse(file)[0] for file in own]) for name, own in files.items()}
    modules = sorted({file for own in files.values() for file in own if file.endswith(".py")})
    return Fingerprints(digests=digests, modules=modules, checksum=checksum(modules))


def digest(*values: object) -> str:
    """Return a digest of values whose `repr` is the same in every process."""
    return xxhash.xxh3_64_hexdigest(repr(values).encode())


def bytes_digest(patterns: Iterable[str]) -> str:
    """Return a digest of the files' exact bytes. It is quick, and follows no imports."""
    return digest([(file, xxhash.xxh3_64_intdigest(_read(file))) for file in _expand(patterns)])


def with_imports(patterns: Iterable[str]) -> list[str]:
    """Return the files that match, and the modules that they import."""
    found = _expand(patterns)
    for file in found:  # which grows meanwhile
        found += _parse(file)[1].difference(found)
    return sorted(found)


def _expand(patterns: Iterable[str]) -> list[str]:
    return sorted({file for pattern in patterns for file in _matches(pattern)})


@cache
def _matches(pattern: str) -> list[str]:
    if {"*", "?"}.isdisjoint(pattern):
        return [pattern]
    folder, rest = _locate(pattern)
    found = glob(rest, root_dir=folder, recursive=True)  # noqa: PTH207 (quicker, for start-up)
    return [pattern.removesuffix(rest) + name.replace(os.sep, "/") for name in found]


def _locate(file: str) -> tuple[str, str]:
    """Return a folder, and the file's path in it. An editable install keeps sub-packages apart."""
    top, _, rest = file.partition("/")
    return (_folder(f"lexema.{top}"), rest) if rest else (_folder("lexema"), top)


@cache
def _folder(package: str) -> str:
    spec = find_spec(package)
    return next(iter((spec and spec.submodule_search_locations) or ()), os.devnull)


@cache
def _read(file: str) -> bytes:
    """Each file is read once, so an upgrade under a running server does not pass for its code."""
    try:
        with open(os.path.join(*_locate(file)), "rb", buffering=0) as opened:  # noqa: PTH118, PTH123
            return opened.readall()
    except (FileNotFoundError, NotADirectoryError):  # a module that an earlier version had
        return b""


@cache
def _parse(file: str) -> tuple[str, frozenset[str]]:
    """Return the digest of a file's name and meaning, and the modules that it imports."""
    content: object
    source, imported = _read(file), list[str]()
    if file.endswith(".py"):
        # A package's lazy exports are imported only for the type checker, but are really used.
        content = _syntax(ast.parse(source), imported, file.endswith("__init__.py"))
    elif file.endswith(".toml"):
        content = tomllib.loads(source.decode())
    else:
        content = json.loads(source) if file.endswith(".json") else source
    return digest(file, content), frozenset(filter(None, map(_module_file, imported)))


def _syntax(node: Any, imported: list[str], follows_typing: bool) -> object:
    """Return a syntax tree without positions or docstrings, and add its imports to `imported`."""
    kind = type(node)
    if kind is list:
        kept = (n for n in node if not (type(n) is ast.Expr and type(n.value) is ast.Constant))
        return [_syntax(each, imported, follows_typing) for each in kept]
    if kind is ast.Name:
        return node.id
    if kind is ast.Constant:
        return (node.value,)
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.Import):
        imported += [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        imported += [f"{node.module}.{alias.name}" for alias in node.names]
    elif isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        node = node if follows_typing else ast.Module(node.orelse, [])
    fields = [_syntax(getattr(node, name), imported, follows_typing) for name in node._fields]
    return kind.__name__, *fields


@cache
def _module_file(name: str) -> str | None:
    """Return the file of Lexema's that is the module with this dotted name, or defines the name."""
    package, *parts = name.split(".")
    if package != "lexema":
        return None
    for path in parts, parts[:-1]:
        for file in "/".join(path) + ".py", "/".join([*path, "__init__.py"]):
            # A file system that ignores case would take the class `Corpus` for `corpus.py`.
            if file.islower() and Path(*_locate(file)).is_file():
                return file
    return None
