"""Lets a package export names without importing their modules until they are used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_exports(package: str, **modules: str) -> Callable[[str], Any]:
    """Return a package's `__getattr__`. Each keyword is a name, and its module in the package.

    Set it only outside `TYPE_CHECKING`, or a type checker would accept any misspelt name.
    """

    def get(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{modules[name]}")
        return module if modules[name] == name else getattr(module, name)

    return get
