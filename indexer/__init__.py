"""Tokens and terms → a Whoosh index."""

import warnings

# Whoosh 2.7.4 has string escapes that Python warns about whenever it compiles them.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r".*whoosh")
