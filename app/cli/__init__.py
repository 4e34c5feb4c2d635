"""The `lexema` command. Each subcommand is a thin call to `Collection`."""

import atexit
import gc
import io
import sys
from typing import Any

import click

from lexema.cli.commands import (
    backup,
    config,
    extract,
    index,
    search,
    serve,
    shell_completion,
    show,
    terms,
    terms_files,
    terms_history,
    terms_review,
    terms_show,
    user,
)
from lexema.cli.options import collection_option
from lexema.cli.output import inert_lines
from lexema.cli.stopping import stop_signals_as_interrupts
from lexema.corpus.errors import LexemaError, UsageError


class _Lexema(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # A console that lacks a character shows an escape for it, and does not end the run.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # Python would spend a tenth of a search's time looking for garbage as it exits.
        atexit.register(gc.freeze)
        with stop_signals_as_interrupts():
            # On Windows, click would swap the query `licita*` for the names of matching files.
            return super().main(*args, **options, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        """Turns Lexema's errors into messages: exit 2 for a wrong call, 1 for a failure."""
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            error.message = inert_lines(error.message)  # type: ignore[misc]
            raise
        except LexemaError as error:
            failure = click.ClickException(inert_lines(str(error)))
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
    show.alias,
    show.show,
    backup.backup,
    backup.recover,
    config.config,
    extract.evaluate,
    extract.extract,
    index.index,
    index.remove,
    index.restore,
    index.revoke,
    index.status,
    search.complete,
    search.search,
    search.suggest,
    serve.serve,
    shell_completion.shell_completion,
    terms.terms,
    user.user,
):
    main.add_command(command)

for command in (
    terms_files.export_terms,
    terms_files.import_terms,
    terms_show.explain,
    terms_history.changes,
    terms_history.history,
    terms_review.review,
    terms_show.show,
):
    terms.terms.add_command(command)
