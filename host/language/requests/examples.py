"""The example lines that requests are known by and learned from.

A key is a command's name, then its value after a space if it has one.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from host.folders import grammars_folder
from host.language.grammar.tables import game_tables, table_in

CHATTER = "chatter"
EXPLAIN = "explain"
ANY_NAME = "_"


class Example(NamedTuple):
    text: str
    key: str
    mine: bool = False


@cache
def requests() -> tuple[Example, ...]:
    """A topic of one game has that game's key and a dot before it."""
    files = sorted(file.stem for file in (grammars_folder() / "requests").glob("*.toml") if file.stem != CHATTER)
    listed = [
        Example(text, key, listing == "mine")
        for file in files
        for key, table in table_in(f"requests/{file}").items()
        for listing, block in table.items()
        for text in lines_of(block)
    ]
    owners = {"": table_in("common/topics")} | {f"{game}.": file for game, file in game_tables().items()}
    topics = [
        Example(text, f"{EXPLAIN} {owner}{topic}")
        for owner, file in owners.items()
        for topic, block in file.get("topics", {}).items()
        for text in lines_of(block)
    ]
    return (*listed, *topics)


def chatter() -> list[Example]:
    return [Example(text, CHATTER) for block in table_in(f"requests/{CHATTER}").values() for text in lines_of(block)]


def everything() -> list[Example]:
    return [*requests(), *chatter()]


def digest() -> str:
    """Changes with the examples, so that a network that has not learned them can be noticed."""
    return hashlib.sha256(repr(sorted(map(tuple, everything()))).encode()).hexdigest()


def is_of_another_game(key: str, game: str | None) -> bool:
    return "." in key and not key.startswith(f"{EXPLAIN} {game}.")


def lines_of(block: str) -> Iterator[str]:
    return (line.strip() for line in re.split(r"[|\n]", block) if line.strip())


def with_slots(text: str) -> str:
    """With the pattern language's slots in place of the sample names."""
    return _sample_names().sub(lambda found: "{name}" if found[3] else "{owner}" if found[2] else "{player}", text)


def as_transcribed(text: str) -> str:
    """As the recognizer would write it, but with a mark in place of each name."""
    return _sample_names().sub(lambda found: ANY_NAME + (found[2] or ""), text).lower().replace(",", "")


@cache
def _sample_names() -> re.Pattern[str]:
    samples = table_in("party/commands")["samples"]
    return re.compile(rf"\b(?:({'|'.join(samples['players'])})('s)?|({samples['newcomer']}))\b")
