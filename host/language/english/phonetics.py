"""A rough key for how English spelling sounds, so that "Kaitlyn", "Caitlin" and "Kate Lynn" come out alike.

Soundex and Metaphone drop the vowels, which would make one person of Tom and Tim. This keeps the first vowel
and a final one, and blurs the rest as speech does.
"""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from host.language.grammar.tables import table_in, word_class

_VOWEL = "[aeiouAEIOU]"
_CONSONANT = "[b-df-hj-np-tv-xzSCT]"
_BROAD = str.maketrans("aeiouAEIOUbdgvmCjT", "..........ptkfnSSt")


@lru_cache(maxsize=4096)
def sound(words: tuple[str, ...]) -> str:
    key = re.sub(r"(\D)\1+", r"\1", "".join(map(word_sound, words)))
    if len(re.findall(_VOWEL, key)) < 2:
        return re.sub("i$", "E", key)
    # In a longer word the spelling seldom shows whether a vowel is long: David is Dayvid, and Lisa is Leesa.
    first, vowel, rest = re.split(f"({_VOWEL})", re.sub("[iE]+", "i", key).replace("U", "u"), maxsplit=1)
    rest = re.sub(rf"(?!i{_VOWEL})[aeiouI](?=.)", "e", re.sub("O$", "o", rest))
    return first + vowel.lower() + re.sub(rf"(?<=[bdfgkptTv])e(?=r{_VOWEL})", "", rest)


def broad(key: str) -> str:
    """With the sounds merged that a noisy room confuses."""
    return key.translate(_BROAD)


def distance(first: str, second: str) -> float:
    """Between two keys: a half for each similar sound, and one for each that is different, missing or extra."""
    return (Levenshtein.distance(first, second) + Levenshtein.distance(broad(first), broad(second))) / 2


@lru_cache(maxsize=4096)
def word_sound(word: str) -> str:
    key = re.sub(r"[^a-z0-9]", "", anyascii(word).lower())
    if len(key) == 1 and key not in word_class("one_letter"):
        key = table_in("common/names")["letters"].get(key, key).split()[0]
    for spelling, replacement in table_in("common/spelling")["rules"]:
        key = re.sub(spelling.replace("{vowel}", _VOWEL).replace("{consonant}", _CONSONANT), replacement, key)
    return key
