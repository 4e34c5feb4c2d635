"""Results as JSON, the same for the command line and the API."""

import json
import re
from typing import Any

# Control characters can command a terminal, and the others break lines or reorder what is shown.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def to_json(value: Any, ascii_only: bool = False) -> str:
    """Return a result as JSON, with its attributes as keys and control characters escaped."""
    text = json.dumps(value, default=vars, ensure_ascii=ascii_only)
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
