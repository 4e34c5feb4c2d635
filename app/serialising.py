"""Results as JSON, the same for the command line and the API."""

import json
from typing import Any


def to_json(value: Any, ascii_only: bool = False) -> str:
    """A result's attributes are its keys."""
    return json.dumps(value, default=vars, ensure_ascii=ascii_only)
