"""The third-party data that benchmarks read. None of it is in the repository."""

import json
import lzma
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path


def shared_file(name: str) -> Path:
    path = Path(os.environ.get("LEXEMA_SHARED") or "../shared", name)
    if not path.exists():
        sys.exit(f"{path} is missing. Set LEXEMA_SHARED to the folder that holds {name}.")
    return path.resolve()


def read_records(path: Path) -> Iterator[dict]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_records(path: Path, records: Iterable[dict]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def folder_size(folder: Path) -> int:
    return sum(each.stat().st_size for each in folder.rglob("*") if each.is_file())


def passage_text(passage: dict) -> str:
    return f"{passage['title']}\n{passage['text']}"
