"""The commands that import and export terms."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.options import Decorator, open_collection
from lexema.cli.output import counted, inert, print_json
from lexema.cli.tab_completion import complete_format

if TYPE_CHECKING:
    from lexema.terminology.term_files import ImportReport

EXAMPLES = 5
_FORMATS = "txt, csv, tsv, xlsx, tbx, skos (or rdf, ttl, n3)"


def _format_option(names: str) -> Decorator:
    help = f"{names}.  [default: by suffix]"
    return click.option(
        "--format", "kind", metavar="NAME", shell_complete=complete_format, help=help
    )


@click.command("import")
@click.argument("path", metavar="FILE", type=click.Path(allow_dash=True))
@_format_option(_FORMATS)
@options.choice("--status", ["accepted", "rejected"], "For terms that the file gives no status.")
@click.option("--overwrite", is_flag=True, help="Let the file overturn any decision.")
@options.collection_and_json
def import_terms(path: str, kind: str | None, status: str, overwrite: bool, as_json: bool) -> None:
    """Take decisions, synonyms and broader terms from a file; `terms undo` takes them back.

    \b
    lexema terms import edited.xlsx
    lexema terms import thesaurus.ttl
    lexema terms import boilerplate.txt --status rejected
    """
    source = sys.stdin.buffer.read() if path == "-" else path
    report = open_collection().terms.import_file(
        source, format=kind, status=status, overwrite=overwrite
    )
    if as_json:
        print_json(report)
    else:
        _print_report(report)


@click.command("export")
@click.argument("path", metavar="FILE", type=click.Path(allow_dash=True))
@_format_option(f"{_FORMATS}, solr")
@options.statuses("all but candidates; validated for txt and solr")
@options.limit(0)
@options.collection_and_json
def export_terms(
    path: str, kind: str | None, statuses: tuple[str, ...], limit: int, as_json: bool
) -> None:
    """Write terms to a file, or with `-` to standard output.

    \b
    lexema terms export terms.xlsx
    lexema terms export glossary.tbx --status accepted
    lexema terms export synonyms.txt --format solr
    """
    target = None if path == "-" else path
    data = open_collection().terms.export(target, format=kind, status=statuses or None, limit=limit)
    if target is None:
        click.echo(data, nl=False)
    elif as_json:
        print_json({"file": path, "bytes": len(data)})
    else:
        click.echo(f"Wrote {inert(path)}.", err=True)


def _print_report(report: "ImportReport") -> None:
    click.echo(
        f"{len(report.accepted):,} accepted, {len(report.rejected):,} rejected,"
        f" {report.unchanged:,} unchanged, {report.undecided:,} left undecided,"
        f" {len(report.skipped):,} skipped; {counted(report.links, 'new link')}."
    )
    groups = {
        "Overturned an earlier decision": report.overturned,
        "Not found in the texts, and kept for later": report.not_found,
    }
    by_reason = defaultdict(list)
    for each in report.skipped:
        by_reason[f"Skipped, as {each.reason}"].append(f"{each.place}: {each.term}")
    for title, items in (groups | by_reason).items():
        _print_some(title, items)
    if report.accepted or report.rejected or report.links:
        click.echo("To take this import back: lexema terms undo")


def _print_some(title: str, items: Sequence[str]) -> None:
    if items:
        click.echo(f"{inert(title)} ({len(items):,}):")
        click.echo("\n".join(f"  {inert(item)}" for item in items[:EXAMPLES]))
    if len(items) > EXAMPLES:
        click.echo(f"  and {len(items) - EXAMPLES:,} more, which --json lists")
