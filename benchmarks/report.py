"""How a benchmark reports, and how its figures reach the docs.

A benchmark is a module with `run(options)`, and `add_options(parser)` if it takes any. To add one:

1. Name it in `BENCHMARKS`, in `__main__.py`.
2. In docs/benchmarks.md, write its heading and its method, with no measured figure. Below them put
   its block: the line `<!-- begin NAME -->`, then the line `<!-- end NAME -->`.
3. Report with `print_table`, ratios included. Name one to three ratios for the chart:

       headline("Build, 12.8M words", "gensim + Whoosh", peer_seconds / own_seconds, target=2)

`python -m benchmarks NAME` only prints. With `--write`, as in `make bench`, what went through this
module replaces the block as soon as the benchmark ends; a plain `print` is not pasted. A benchmark
that fails changes nothing. The block also keeps the machine and the headlines, in comments, and the
table of machines and docs/images/benchmarks.png are made again from those of all the blocks. So
running one benchmark keeps the others' bars. A benchmark writes a file of its own under docs/ only
if `options.write` is true.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Headline:
    label: str
    peer: str
    ratio: float
    target: float | None = None
    quality: bool = False


@dataclass
class Report:
    paragraphs: list[str] = field(default_factory=list)
    headlines: list[Headline] = field(default_factory=list)


# Each benchmark has a process to itself, so this is all that one benchmark has reported.
REPORTED = Report()


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column names the row; the others are figures. The title may be empty."""
    if title:
        print_text(f"{title}:")
    print_text(table(header, rows))


def print_text(markdown: str) -> None:
    """For a result that is not a table."""
    print(f"\n{markdown}", flush=True)
    REPORTED.paragraphs.append(markdown)


def headline(
    label: str, peer: str, ratio: float, target: float | None = None, *, quality: bool = False
) -> None:
    """A bar of the chart: how many times as fast as the peer Lexema is, or as good if `quality`.

    More is always better: "at most 3 times the peer's time" is a target of 1 / 3.
    """
    REPORTED.headlines.append(Headline(label, peer, float(f"{ratio:.4g}"), target, quality))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head, *body = (
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"
        for row in (header, *rows)
    )
    return "\n".join([head, "|---|" + "---:|" * (len(header) - 1), *body])
