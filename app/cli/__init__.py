"""The `lexema` command. Each subcommand is a thin call to `Collection`."""

import io
import sys
from typing import Any

import click

from lexema.cli import (
    acts,
    backups,
    configuring,
    evaluating,
    exchanging,
    explaining,
    history,
    indexing,
    reviewing,
    searching,
    serving,
    terms,
    updates,
    users,
)
from lexema.cli.options import collection_option
from lexema.corpus.errors import LexemaError, UsageError


class _Lexema(click.Group):
    """Turns Lexema's errors into messages: exit 2 for a wrong call, 1 for a failure."""

    def invoke(self, ctx: click.Context) -> Any:
        # A console that lacks a character shows an escape for it, and does not end the run.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except LexemaError as error:
            failure = click.ClickException(str(error))
            failure.exit_code = 2 if isinstance(error, UsageError) else 1  # type: ignore[misc]
            raise failure from error


@click.group(cls=_Lexema, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexema")
@collection_option
def main() -> None:
    """Concept search for legislation.

    \b
    lexema index legislation/
    lexema search crime
    lexema search crime --refine "crime militar"
    """


for command in (
    *(indexing.index, indexing.status, indexing.remove, indexing.restore, indexing.revoke),
    *(
        searching.search,
        searching.suggest,
        searching.complete,
        acts.show,
        acts.alias,
        terms.terms,
        terms.extract,
        serving.serve,
        users.user,
    ),
    *(backups.backup, backups.recover),
    *(configuring.config, evaluating.evaluate),
):
    main.add_command(command)
terms.terms.add_command(reviewing.show)
terms.terms.add_command(reviewing.review)
terms.terms.add_command(explaining.explain)
terms.terms.add_command(updates.changes)
terms.terms.add_command(history.history)
terms.terms.add_command(exchanging.import_terms)
terms.terms.add_command(exchanging.export_terms)
