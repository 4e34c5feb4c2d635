"""The command that builds or updates a collection."""

from typing import Any

import click

from lexema.cli import options
from lexema.cli.output import print_warnings
from lexema.cli.update_reports import follow, print_indexing
from lexema.corpus.errors import UsageError


@options.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@options.lang("The texts' language.  [default: as before, else pt]")
@click.option(
    "--prune",
    is_flag=True,
    help="Forget the documents of missing or empty sources, and the warnings on lost marks.",
)
@options.watch
@options.scheduler
@options.columns
def index(
    paths: tuple[str, ...], prune: bool, watch: bool, poll: bool, as_json: bool, **asked: Any
) -> None:
    """Build or update the collection.

    Each PATH is a file, folder or zip, and is remembered with any column names: run
    `lexema index` alone to pick up added, changed and deleted files.

    \b
    lexema index legislation/ opinions.jsonl
    lexema index rulings.xlsx --text-column Ementa --id-column Processo
    lexema index --watch
    lexema index case-law/ --scheduler tcp://10.0.0.1:8786
    """
    from lexema.corpus.store.sources import existing_paths

    found = existing_paths(paths)
    if prune and (watch or poll):
        raise UsageError("A watch never prunes. Run `lexema index --prune` by itself.")
    collection = options.open_collection(create=bool(found))
    if watch or poll:
        follow(collection.watch(found, poll=poll, **asked), as_json)
        return
    report = collection.index(found, prune=prune, embed=False, **asked)
    print_indexing(report, as_json)
    print_warnings(collection.embed())
    if report.problems:
        click.get_current_context().exit(1)
