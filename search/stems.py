"""Snowball's stems, which tell a word's relatives: licitar and licitante for licitação."""

from collections.abc import Callable

from lexema.corpus.normaliser import spelling

_ALGORITHMS = {
    **{"ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek"},
    **{"en": "english", "es": "spanish", "eu": "basque", "fi": "finnish", "fr": "french"},
    **{"ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian"},
    **{"it": "italian", "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian"},
    **{"pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish"},
    **{"ta": "tamil", "tr": "turkish", "yi": "yiddish"},
}


def stemmer(code: str) -> Callable[[str], str]:
    """For one thread only. In a language that Snowball lacks, every stem is empty."""
    import snowballstemmer

    if code not in _ALGORITHMS:
        return lambda _: ""
    stem = snowballstemmer.stemmer(_ALGORITHMS[code]).stemWord
    return lambda form: spelling(stem(form.lower()))
