"""The benchmarks' blocks in the pages under docs/. report.py describes the mechanism."""

import json
import re
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.report import Headline, Report, table

DOCS = Path(__file__).parents[1] / "docs"
MACHINES = "machines"  # the one block that belongs to no benchmark
_BLOCK = re.compile(r"^<!-- begin (\w+) -->\n(.*?)^<!-- end \1 -->$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    name: str
    page: Path
    start: int
    text: str

    def notes(self, kind: str) -> list:
        found = re.findall(rf"^<!-- {kind} (.*) -->$", self.text, re.MULTILINE)
        return list(map(json.loads, found))


def read_blocks(docs: Path) -> list[Block]:
    return [
        Block(found[1], page, found.start(2), found[2])
        for page in sorted(docs.glob("*.md"))
        for found in _BLOCK.finditer(page.read_text("utf-8"))
    ]


def find_block(docs: Path, name: str) -> Block:
    blocks = [block for block in read_blocks(docs) if block.name == name]
    if len(blocks) != 1:
        raise SystemExit(
            f"The pages in {docs} need one block from <!-- begin {name} --> to "
            f"<!-- end {name} -->, and have {len(blocks)}."
        )
    return blocks[0]


def read_headlines(docs: Path) -> list[Headline]:
    return [Headline(**note) for block in read_blocks(docs) for note in block.notes("headline")]


def paste(docs: Path, name: str, report: Report, machine: str) -> None:
    if not report.paragraphs:
        raise SystemExit(f"The benchmark {name} printed no table.")
    notes = [_note("machine", machine), *(_note("headline", asdict(h)) for h in report.headlines)]
    _replace(find_block(docs, name), "\n\n".join(["\n".join(notes), *report.paragraphs]))
    _replace(find_block(docs, MACHINES), "\n" + _machines(docs))


def _machines(docs: Path) -> str:
    measured = defaultdict(list)
    for block in read_blocks(docs):
        for machine in block.notes("machine"):
            measured[machine].append(f"`{block.name}`")
    rows = [
        [machine, ", ".join(names) if len(measured) > 1 else "all"]
        for machine, names in measured.items()
    ]
    return table(["Machine", "Benchmarks"], rows)


def _note(kind: str, value: object) -> str:
    return f"<!-- {kind} {json.dumps(value, ensure_ascii=False)} -->"


def _replace(block: Block, text: str) -> None:
    page, end = block.page.read_text("utf-8"), block.start + len(block.text)
    block.page.write_text(f"{page[: block.start]}{text}\n\n{page[end:]}", "utf-8")
