"""The `lexema` command. Each subcommand is a thin call to `Collection`."""

import atexit
import gc
import io
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib import import_module
from math import inf
from threading import current_thread, main_thread
from time import monotonic
from typing import Any

import click

from lexema.cli import options
from lexema.cli.output import inert_lines
from lexema.corpus.errors import LexemaError, UsageError

COMMANDS = {  # by module of `lexema.cli.commands`
    "acts_list": "acts",
    "alias": "alias",
    "backup": "backup recover",
    "config": "config",
    "define": "define",
    "extract": "evaluate extract",
    "index": "index",
    "links_command": "links",
    "marking": "remove restore revoke",
    "mcp_command": "mcp",
    "repeals_review": "repeals",
    "search": "complete search suggest",
    "serve": "serve",
    "shell_completion": "shell-completion",
    "show": "show",
    "status": "status",
    "terms": "terms",
    "user": "user",
}
_MODULE_OF = {name: module for module, names in COMMANDS.items() for name in names.split()}
# `timeout` and shells send their signal twice, and the second must not interrupt the clean-up.
REPEAT_SECONDS = 1


class _LazyCommands(Mapping[str, click.Command]):
    """Imports a command's module only when it is used, so that a search starts sooner."""

    def __getitem__(self, name: str) -> Any:
        module = import_module(f"lexema.cli.commands.{_MODULE_OF[name]}")
        return getattr(module, name.replace("-", "_"))

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


@contextmanager
def _stop_signals_as_interrupts() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into KeyboardInterrupt, so they stop as cleanly as Ctrl-C."""
    last = -inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if monotonic() - last > REPEAT_SECONDS:
            last = monotonic()
            raise KeyboardInterrupt

    with ExitStack() as restoring:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if current_thread() is main_thread() else ():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is respected
                signal.signal(number, interrupt)
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield


class _Lexema(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        # A console that lacks a character shows an escape for it, and does not end the run.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # Python would spend a tenth of a search's time looking for garbage as it exits.
        atexit.register(gc.freeze)
        with _stop_signals_as_interrupts():
            # On Windows, click would swap the query `licita*` for the names of matching files.
            return super().main(*args, **settings, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        """Turn Lexema's errors into messages: exit 2 for a wrong call, 1 for a failure."""
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            error.message = inert_lines(error.message)  # type: ignore[misc]
            raise
        except LexemaError as error:
            failure = click.ClickException(inert_lines(str(error)))
            failure.exit_code = 2 if isinstance(error, UsageError) else 1  # type: ignore[misc]
            raise failure from error


@click.group(
    cls=_Lexema, commands=_LazyCommands(), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="lexema")
@options.collection
def main() -> None:
    """Concept search for legislation.

    \b
    lexema index legislation/
    lexema search crime
    lexema search crime --refine "crime militar"
    """
