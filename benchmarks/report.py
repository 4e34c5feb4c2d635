"""Prints results as Markdown."""

import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import loky
import psutil


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpu_info.read_text() if cpu_info.exists() else "")
    return (
        f"{model[1] if model else platform.machine()}, {loky.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB; "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column names the row; the others are figures."""
    print(f"\n## {title}\n")
    for row in (header, ["---"] + ["---:"] * (len(header) - 1), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
