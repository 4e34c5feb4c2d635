"""The command that finds terms with no collection."""

import click

from lexema.cli.options import (
    column_options,
    json_option,
    lang_option,
    method_option,
    named_columns,
    progress_bars,
    rows_option,
    rows_wanted,
    scheduler_option,
)
from lexema.cli.output import print_problems, print_warnings
from lexema.cli.terms import print_terms


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@lang_option("The texts' language.  [default: pt]", default="pt")
@method_option
@rows_option()
@scheduler_option
@column_options
@json_option
def extract(
    paths: tuple[str, ...],
    lang: str,
    method: str,
    limit: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """List the term candidates in some files, with no collection.

    Here `--method senta` is plain SENTA, on the text as written.

    \b
    lexema extract legislation/ --limit 100
    lexema extract code.pdf --method senta
    """
    from lexema import extraction
    from lexema.corpus.scan import read_paths

    documents, problems = read_paths(paths, named_columns())
    print_problems(problems)
    found = extraction.extract(
        documents,
        lang=lang,
        method=method,
        limit=rows_wanted(limit, as_json),
        scheduler=scheduler,
        progress=progress_bars(),
        warn=print_warnings,
    )
    print_terms(found, as_json, may_be_cut=limit is None)
    if problems:
        click.get_current_context().exit(1)
