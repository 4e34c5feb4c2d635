"""Options that several commands share, and the collection that they choose."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from lexema.cli.output import ROWS, print_warnings
from lexema.cli.progress_bars import ProgressBars
from lexema.cli.tab_completion import complete_folder, complete_language

if TYPE_CHECKING:
    from lexema.collection import Collection


STATUSES = ("candidate", "predicted", "accepted", "rejected")
SEARCHING_COMMANDS = ("search", "suggest", "complete", "show", "status")
Decorator = Callable[[Any], Any]


def _remember_collection(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["collection"] = folder


collection_option = click.option(
    "-c",
    "--collection",
    metavar="DIR",
    expose_value=False,
    callback=_remember_collection,
    shell_complete=complete_folder,
    help="The collection's folder.  [default: $LEXEMA_COLLECTION, else .lexema]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."
)


def common_options(command: Any) -> Any:
    """Add `--collection` and `--json`."""
    return collection_option(json_option(command))


def choice_option(name: str, choices: list[str], help: str) -> Decorator:
    """An option whose default is its first choice."""
    kind = click.Choice(choices)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=help)


method_option = choice_option(
    "--method", ["ranked", "senta"], "Lexema's ranking, or SENTA's own list by Mutual Expectation."
)


def lang_option(help: str, default: str | None = None) -> Decorator:
    return click.option(
        "--lang", metavar="CODE", default=default, shell_complete=complete_language, help=help
    )


def statuses_option(default: str) -> Decorator:
    return click.option(
        "--status",
        "statuses",
        type=click.Choice(STATUSES),
        multiple=True,
        help=f"Which terms; may be repeated.  [default: {default}]",
    )


def count_option(
    name: str, default: int | None, help: str, shown: str = "", least: int = 0
) -> Decorator:
    """An option that takes a whole number. `shown` describes its default, in place of the value."""
    return click.option(
        name,
        metavar="N",
        type=click.IntRange(min=least),
        default=default,
        show_default=shown or True,
        help=help,
    )


def limit_option(default: int | None, shown: str = "") -> Decorator:
    return count_option("--limit", default, "How many to print; 0 means all.", shown)


def rows_option(rows: int = ROWS, unit: str = "") -> Decorator:
    """A `--limit` whose default is a screenful for people, and all for programs."""
    return limit_option(None, f"{rows}{unit}; all with --json")


def rows_wanted(limit: int | None, as_json: bool, rows: int = ROWS) -> int:
    return limit if limit is not None else 0 if as_json else rows


def column_options(command: Any) -> Any:
    """Add `--text-column` and its like. `named_columns` returns what was chosen."""
    for role in "date", "id", "title", "text":
        command = click.option(
            f"--{role}-column",
            role,
            metavar="NAME",
            expose_value=False,
            callback=_remember_column,
            help=f"The column or JSON key with each record's {role}.",
        )(command)
    return command


def _remember_column(context: click.Context, option: click.Parameter, name: str | None) -> None:
    if name is not None:
        context.meta.setdefault("columns", {})[option.name] = name


def named_columns() -> dict[str, str]:
    return dict(click.get_current_context().meta.get("columns", {}))


def chosen_folder() -> str | None:
    return click.get_current_context().meta.get("collection")


def open_collection(create: bool = False) -> "Collection":
    """Return the chosen collection, open until the command ends."""
    from lexema.collection import Collection

    context = click.get_current_context()
    collection = Collection(chosen_folder(), create=create, progress=progress_bars())
    context.with_resource(collection)
    if context.command.name in SEARCHING_COMMANDS and not collection.catch_up():
        print_warnings(["The latest changes are not in the index yet. `lexema index` adds them."])
    return collection


def progress_bars() -> ProgressBars:
    return click.get_current_context().with_resource(closing(ProgressBars()))
