"""What the dialogue hands to turn-taking, and what it gets back."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias, TypeVar

from host.language.readings import Answer, Command, Expectation, Unclear
from host.language.wording.narrator import Line
from host.rules.meanings import Meaning


class Remark(Protocol):
    def __call__(self, key: str, meaning: Meaning | None = None, **facts: object) -> Line:
        """A line about an answer, by key: read_back, check, refusal and so on."""


@dataclass(frozen=True)
class Prompt:
    expectation: Expectation
    line: Line  # Puts the question now.
    full: Line  # Puts it with everything that it refers to.
    nudge: Line  # Puts it again, shortly.
    options: Line  # Says what can be answered.
    accepts: Callable[[Meaning], bool]
    remark: Remark
    reads_back: bool = False
    buttons: tuple[Meaning, ...] = ()
    sips: int = 0  # The most that a button can be tapped with.
    stand_ins: Mapping[str, Meaning] = field(default_factory=dict)  # What "same again" and "you pick" come to.
    harmless: Meaning | None = None  # An answer that can still be called off, so its read-back waits for no objection.
    trusting: bool = False  # A doubtful answer will do.
    patient: bool = False  # Silence gets no reprompt.
    lapses: bool = False  # Silence withdraws the question.

    def why_unclear(self, reading: Unclear) -> Line:
        seats = enumerate((name.spelling for name in self.expectation.players), start=1)
        return self.remark(f"unclear.{reading.reason}", seats={who: at for at, who in seats if who in reading.players})


@dataclass(frozen=True)
class Response:
    reading: Answer | Command | None = None  # None when the question lapsed or was overtaken.
    spoken: bool = False


Result = TypeVar("Result")

# Yielding None waits until everything queued has been said.
Dialogue: TypeAlias = Generator[Prompt | None, Response, Result]
