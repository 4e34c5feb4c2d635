import pkgutil
import subprocess
import sys
from importlib import import_module

import click

from lexema.cli import commands, main

MODULES = [f"{commands.__name__}.{each.name}" for each in pkgutil.iter_modules(commands.__path__)]


def commands_under(group):
    for name, command in getattr(group, "commands", {}).items():
        assert command.name == name
        yield command
        yield from commands_under(command)


def test_every_command_that_is_defined_can_be_called():
    values = [value for module in MODULES for value in vars(import_module(module)).values()]
    assert {each for each in values if isinstance(each, click.Command)} == set(commands_under(main))


def test_a_search_loads_no_other_commands(make_collection):
    folder = make_collection(**{"lei.txt": "O crime militar é punido."}).folder
    code = "import sys, lexema.cli; lexema.cli.main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, "-c", folder, "search", "crime", "--json"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert loaded & {*MODULES, "loky"} == {"lexema.cli.commands.search"}
