"""The curators' pages. Importing a module adds its routes and filters to the one blueprint."""

from lexema.web.workbench import (  # noqa: F401
    candidates,
    definition,
    evidence,
    exchange,
    reviewing,
    texts,
    updates,
)
from lexema.web.workbench.bench import blueprint

__all__ = ["blueprint"]
