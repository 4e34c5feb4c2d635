"""The command that shows and changes a collection's settings."""

import json

import click

from lexema.cli import options
from lexema.cli.output import inert, print_json, print_table
from lexema.cli.tab_completion import complete_setting, complete_value


@options.command()
@click.argument("name", required=False, shell_complete=complete_setting)
@click.argument("value", required=False, shell_complete=complete_value)
def config(name: str | None, value: str | None, as_json: bool) -> None:
    """Show the collection's settings, or change one. A change takes effect at once.

    \b
    lexema config
    lexema config accepted_only true
    """
    from lexema.settings import SEMANTIC_SETTINGS, describe_setting, find_setting, parse_setting

    collection = options.open_collection()
    setting = None if name is None else find_setting(name)
    if setting and value is not None:
        collection.configure(**{setting.name: parse_setting(setting, value)})
        if setting.name in SEMANTIC_SETTINGS and collection.settings.semantic:
            click.echo("The next `lexema index` fetches the models and embeds the text.", err=True)
    values = vars(collection.settings)
    if as_json:
        print_json(values[setting.name] if setting else values)
    elif setting:
        click.echo(inert(_written(values[setting.name])))
    else:
        rows = ((n, _written(v), describe_setting(find_setting(n))) for n, v in values.items())
        print_table(["Setting", "Value", "Meaning"], rows)


def _written(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)
