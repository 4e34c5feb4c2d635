"""Options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from lexema.cli.progress import ProgressBars

if TYPE_CHECKING:
    from lexema.collection import Collection


def _remember_collection(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["collection"] = folder


collection_option = click.option(
    "-c",
    "--collection",
    metavar="DIR",
    expose_value=False,
    callback=_remember_collection,
    help="The collection's folder.  [default: $LEXEMA_COLLECTION, else .lexema]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
method_option = click.option(
    "--method",
    type=click.Choice(["ranked", "senta"]),
    default="ranked",
    show_default=True,
    help="Lexema's ranking, or SENTA's own list by Mutual Expectation.",
)


def limit_option(default: int | None, shown: str = "") -> Callable[[Any], Any]:
    return click.option(
        "--limit",
        metavar="N",
        type=click.IntRange(min=0),
        default=default,
        show_default=shown or True,
        help="How many to print; 0 means all.",
    )


def column_options(command: Any) -> Any:
    """`--text-column` and its like. `named_columns` gives what was chosen."""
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


def open_collection(create: bool = False) -> "Collection":
    """The chosen collection, open until the command ends."""
    from lexema.collection import Collection

    context = click.get_current_context()
    folder = context.meta.get("collection")
    return context.with_resource(Collection(folder, create=create, progress=progress_bars()))


def progress_bars() -> ProgressBars:
    return click.get_current_context().with_resource(ProgressBars())
