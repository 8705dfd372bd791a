"""A line as the network sees it. Training and play both come through here, so they cannot disagree."""

from collections.abc import Container, Iterable, Iterator

from host.language.english.tokens import CUT, texts
from host.language.grammar.tables import word_class
from host.language.requests.examples import with_slots

PLAYER, OWNER, NEWCOMER = "{player}", "{owner}", "{name}"
START, END, UNKNOWN, SUFFIX = "[CLS]", "[SEP]", "[UNK]", "##"
SPOKEN = "[MASK]"  # Leads a transcript, whose words may be wrong. The sentence model has no other use for it.
MOST_PIECES = 48
_LONGEST_WORD = 24


def terms_of(words: Iterable[str]) -> tuple[str, ...]:
    return tuple("one" if word == "1" else word for word in words if word != CUT and word not in word_class("noise"))


def example_terms(text: str) -> tuple[str, ...]:
    parts = with_slots(text).split()
    return terms_of(
        word for part in parts for word in ([part.rstrip(",").replace("'", "")] if "}" in part else texts(part))
    )


def pieces_of(terms: Iterable[str], known: Container[str]) -> list[str]:
    """Of a long line, the end is kept, since that is where the request usually is."""
    pieces = [piece for term in terms for piece in _pieces(term, known)]
    return [START, *pieces[2 - MOST_PIECES :], END]


def _pieces(term: str, known: Container[str]) -> Iterator[str]:
    """The longest known start of a word, again and again."""
    if term == OWNER:
        yield from (PLAYER, f"{SUFFIX}s")
        return
    rest, mark = term[:_LONGEST_WORD], ""
    while size := next((size for size in range(len(rest), 0, -1) if mark + rest[:size] in known), 0):
        yield mark + rest[:size]
        rest, mark = rest[size:], SUFFIX
    if rest:
        yield UNKNOWN
