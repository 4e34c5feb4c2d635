"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.prose import BREAK, NOTE, STRUCK, Prose, to_prose

_HIDE, _END_HIDE = "\ufde0", "\ufde1"
_HIDDEN = re.compile(f"{_HIDE}[^{_END_HIDE}]*{_END_HIDE}?|{_END_HIDE}")
_EFFECTS = {
    "strike": STRUCK,
    "striked": STRUCK,
    "deleted": (_HIDE, _END_HIDE),
    "v": (_HIDE, _END_HIDE),
    "footnote": NOTE,
}
_EFFECT = rf"\\({'|'.join(_EFFECTS)})(?![a-z])(\d*) ?"
_TOKEN = re.compile(rf"\\[\\{{}}]|[{{}}]|\\plain(?![a-z]) ?|(?:\\\*\s*(?=\\footnote))?{_EFFECT}")
_CELL_OR_LABEL = re.compile(r"\\\\|\\(?:(cell|nestcell)|listtext|pntext)(?![a-z]) ?")


def read(data: bytes) -> Prose:
    # Text is meant to be escaped, but scripts write it as it is. Pictures may be raw bytes.
    source = data.decode("cp1252", "replace") if b"\\bin" in data else decode(data.rstrip(b"\0"))
    source = source.replace("\0", "").strip()
    if not source.startswith("{\\rtf"):
        raise InputError(_("damaged, or not an RTF file"))
    if "}" not in source[-200:]:
        raise InputError(_("damaged: the file is cut short"))
    # striprtf drops the labels of lists, puts bars between cells, and prints links' addresses.
    source = _CELL_OR_LABEL.sub(_rewrite, source).replace("HYPERLINK ", "")
    if re.search(_EFFECT, source):
        source = _mark_effects(source)
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return to_prose(_HIDDEN.sub("", text).replace("\n", BREAK).replace("\u2011", "-"))


def _rewrite(match: re.Match[str]) -> str:
    return match[0] if match[0] == "\\\\" else "\\par " if match[1] else "{}"


def _mark_effects(source: str) -> str:
    """Write marks where an effect starts and ends: it lasts until it is reset or its group ends."""
    groups: list[frozenset[str]] = [frozenset()]

    def mark(token: re.Match[str]) -> str:
        before, effect = groups[-1], token[1]
        if token[0] == "{":
            groups.append(before)
        elif token[0] == "}" and len(groups) > 1:
            groups.pop()
        elif effect:
            groups[-1] = before - {effect} if token[2] == "0" else before | {effect}
        elif token[0].startswith("\\plain"):
            groups[-1] = before & {"footnote"}
        ends = [_EFFECTS[name][1] for name in _EFFECTS if name in before - groups[-1]]
        starts = [_EFFECTS[name][0] for name in groups[-1] - before]
        marks = "{}" + "".join(ends + starts) if ends or starts or effect else ""
        return marks if effect else marks + token[0]

    return _TOKEN.sub(mark, source)
