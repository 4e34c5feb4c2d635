"""Options that several commands share (`@options.json`), and the collection that they choose."""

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


collection = click.option(
    "-c",
    "--collection",
    metavar="DIR",
    expose_value=False,
    callback=_remember_collection,
    shell_complete=complete_folder,
    help="The collection's folder.  [default: $LEXEMA_COLLECTION, else .lexema]",
)
json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."
)


def collection_and_json(command: Any) -> Any:
    return collection(json(command))


def choice(name: str, choices: list[str], help: str) -> Decorator:
    """An option whose default is its first choice."""
    kind = click.Choice(choices)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=help)


method = choice(
    "--method", ["ranked", "senta"], "Lexema's ranking, or SENTA's own list by Mutual Expectation."
)


def lang(help: str, default: str | None = None) -> Decorator:
    return click.option(
        "--lang", metavar="CODE", default=default, shell_complete=complete_language, help=help
    )


def statuses(default: str) -> Decorator:
    return click.option(
        "--status",
        "statuses",
        type=click.Choice(STATUSES),
        multiple=True,
        help=f"Which terms; may be repeated.  [default: {default}]",
    )


def count(name: str, default: int | None, help: str, shown: str = "", least: int = 0) -> Decorator:
    """An option that takes a whole number. `shown` describes its default, in place of the value."""
    kind, show = click.IntRange(min=least), shown or True
    return click.option(name, metavar="N", type=kind, default=default, show_default=show, help=help)


def limit(default: int | None, shown: str = "") -> Decorator:
    return count("--limit", default, "How many to print; 0 means all.", shown)


def rows(screenful: int = ROWS, unit: str = "") -> Decorator:
    """A `--limit` whose default is a screenful for people, and all for programs."""
    return limit(None, f"{screenful}{unit}; all with --json")


def rows_wanted(asked: int | None, as_json: bool, screenful: int = ROWS) -> int:
    return asked if asked is not None else 0 if as_json else screenful


def columns(command: Any) -> Any:
    """Add `--text-column` and its like. The command gets them as one dict, `columns`."""

    def collect(context: click.Context, option: click.Parameter, name: str | None) -> None:
        named = context.params.setdefault("columns", {})
        if name is not None:
            named[option.name] = name

    for role in "date", "id", "title", "text":
        help = f"The column or JSON key with each record's {role}."
        names = f"--{role}-column", role
        add = click.option(*names, metavar="NAME", expose_value=False, callback=collect, help=help)
        command = add(command)
    return command


def chosen_folder() -> str | None:
    return click.get_current_context().meta.get("collection")


def open_collection(create: bool = False) -> "Collection":
    """Return the chosen collection, open until the command ends."""
    from lexema.collection import Collection

    context = click.get_current_context()
    opened = Collection(chosen_folder(), create=create, progress=progress_bars())
    context.with_resource(opened)
    if context.command.name in SEARCHING_COMMANDS and not opened.catch_up():
        print_warnings(["The latest changes are not in the index yet. `lexema index` adds them."])
    return opened


def progress_bars() -> ProgressBars:
    return click.get_current_context().with_resource(closing(ProgressBars()))
