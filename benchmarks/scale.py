"""How the time and memory of a build grow, from a tenth of the Brazilian files to all of them."""

import json
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.acts import write_brazilian_acts
from benchmarks.data import folder_size
from benchmarks.processes import measure_module
from benchmarks.report import print_table
from lexema import Collection
from lexema.derived.cache import CACHE_NAME


def run(options: Namespace) -> None:
    rows, speeds = [], []
    for name, every in ("A tenth", 10), ("All", 1):
        with TemporaryDirectory() as temporary:
            texts, folder = Path(temporary, "texts"), Path(temporary, "lexema")
            words = write_brazilian_acts(texts, every)
            cost = measure_module("lexema", "-c", folder, "index", texts, "--json")
            with Collection(folder) as laws:
                assert laws.search("lei").total == laws.search("lei", revoked=True).total
            disk = folder_size(folder / CACHE_NAME)
        speeds.append(cost.seconds / words)
        rows.append(
            [
                name,
                f"{words / 1e6:.1f}M",
                f"{json.loads(cost.printed)['candidates'] / 1e6:.1f}M",
                f"{cost.seconds:.1f} s",
                f"{speeds[-1] * 1e6:.2f} µs",
                f"{speeds[-1] / speeds[0]:.2f}",
                f"{cost.memory / 1e9:.1f} GB",
                f"{disk / 1e9:.1f} GB",
            ]
        )
    header = ["Acts", "Words", "Candidates", "Time", "Per word", "Against a tenth"]
    print_table(
        "",
        [*header, "Peak memory", "Index on disk"],
        [*rows, ["Target", "", "", "", "", "1.3", "2 GB", ""]],
    )
