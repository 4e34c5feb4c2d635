"""Runs benchmarks, and prints their results as Markdown."""

from argparse import ArgumentParser

from benchmarks import build, definitions, readers, reindex, retrieval, serving, suggestions, terms
from benchmarks.report import hardware

# Each module has `run(options)`, and `add_options(parser)` if it takes any.
BENCHMARKS = {
    "build": build,
    "reindex": reindex,
    "terms": terms,
    "suggestions": suggestions,
    "retrieval": retrieval,
    "definitions": definitions,
    "readers": readers,
    "serving": serving,
}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)} (default: all)"
    )
    for name, module in BENCHMARKS.items():
        if hasattr(module, "add_options"):
            module.add_options(parser.add_argument_group(name))
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is called {unknown[0]!r}; use {', '.join(BENCHMARKS)}")
    print(f"Hardware: {hardware()}")
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name].run(options)


if __name__ == "__main__":
    main()
