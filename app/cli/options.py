"""What commands share: options (`@options.method`), and the collection that they work on."""

import getpass
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from inspect import signature
from typing import TYPE_CHECKING, Any

import click

from lexema.cli.output import ROWS, ProgressBars, print_warnings
from lexema.cli.tab_completion import complete_folder, complete_language

if TYPE_CHECKING:
    from lexema.collection import Collection


STATUSES = ("candidate", "predicted", "accepted", "rejected")
SEARCHING_COMMANDS = ("search", "suggest", "complete", "show", "links", "mcp", "status")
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


def _system_user() -> str:
    with suppress(OSError, KeyError, ImportError):  # as in a container whose user has no name
        return getpass.getuser()
    return ""


author = click.option(
    "--author", metavar="NAME", default=_system_user, help="[default: your login]"
)


class DescribedCommand(click.Command):
    """A command that is listed with its whole first sentence, which click would cut short."""

    def get_short_help_str(self, limit: int = 0) -> str:
        return super().get_short_help_str(len(self.help or ""))


class _Command(DescribedCommand):
    """A command with `--collection`, and with `--json` if its function takes `as_json`."""

    def __init__(self, callback: Callable[..., None], **settings: Any) -> None:
        super().__init__(callback=callback, **settings)
        collection(self)
        if "as_json" in signature(callback).parameters:
            json(self)


class _Group(_Command, click.Group):
    command_class = _Command


command = partial(click.command, cls=_Command)
group: Callable[..., Callable[[Any], click.Group]] = partial(click.group, cls=_Group)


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
    kind, help = click.Choice(STATUSES), f"Which terms; may be repeated.  [default: {default}]"
    return click.option("--status", "statuses", type=kind, multiple=True, help=help)


def count(name: str, default: Any, help: str, shown: str = "", least: int = 0) -> Decorator:
    """An option that takes a whole number. `shown` describes its default, in place of the value."""
    kind, show = click.IntRange(min=least), shown or True
    return click.option(name, metavar="N", type=kind, default=default, show_default=show, help=help)


def limit(default: Any, shown: str = "") -> Decorator:
    return count("--limit", default, "How many to print; 0 means all.", shown)


def rows(screenful: int = ROWS, unit: str = "") -> Decorator:
    """A `--limit` whose default is a screenful for people, and all for programs."""

    def default() -> int:  # click has read the options that were given before it asks for this
        return 0 if click.get_current_context().params.get("as_json") else screenful

    return limit(default, f"{screenful}{unit}; all with --json")


def watch(function: Any) -> Any:
    poll = "Watch by looking every 2 seconds, as suits a network share."
    function = click.option("--poll", is_flag=True, help=poll)(function)
    return click.option("--watch", is_flag=True, help="Keep following the sources.")(function)


def columns(function: Any) -> Any:
    """Add `--text-column` and its like. The command gets them as one dict, `columns`."""

    def collect(context: click.Context, option: click.Parameter, name: str | None) -> None:
        named = context.params.setdefault("columns", {})
        if name is not None:
            named[option.name] = name

    for role in "date", "id", "title", "text":
        help = f"The column or JSON key with each record's {role}."
        names = f"--{role}-column", role
        add = click.option(*names, metavar="NAME", expose_value=False, callback=collect, help=help)
        function = add(function)
    return function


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
