"""The Ears port. Audio and changes of question share one queue, in the order in which they happened.

So however far the recognizer falls behind, speech is stamped with the turn that was open when it began.
"""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from host.audio.devices.blocks import Played, Recorded
from host.audio.devices.echo.gate import Echo
from host.audio.devices.speech_events import SpeechEvents
from host.audio.recognition.listener import Listener
from host.audio.recognition.recognizers import Recognizer
from host.errors import HostError
from host.language.readings import Expectation
from host.party.messages import Post

GAP_SECONDS = 1.0
LONGEST_DECODING = 10.0  # Seconds, on a busy machine.


@dataclass(frozen=True)
class QuestionChange:
    turn: int
    expectation: Expectation | None
    time: float


Work: TypeAlias = Recorded | Played | QuestionChange | Callable[[SpeechEvents], None]


class ListeningThread:
    def __init__(self, post: Post, recognizer: Recognizer | None, failed: Callable[[str], None]) -> None:
        self._post, self._recognizer, self._failed = post, recognizer, failed
        self._queue: queue.SimpleQueue[Work | None] = queue.SimpleQueue()
        self.open = recognizer is not None
        self._latest: QuestionChange | None = None
        self._events: SpeechEvents | None = None
        self._thread = threading.Thread(target=self._work, name="ears", daemon=True)

    @property
    def echo(self) -> Echo | None:
        return self._events.gate.echo if self._events else None

    @property
    def listening(self) -> bool:
        return self._latest is not None and self._latest.expectation is not None

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self.open = False
        self._queue.put(None)
        if self._thread.is_alive():
            # A thread that is still inside the model when Python exits can abort the process.
            self._thread.join(LONGEST_DECODING)

    def listen(self, turn: int, expectation: Expectation | None) -> None:
        self._latest = QuestionChange(turn, expectation, time.perf_counter())
        self.put(self._latest)

    def rest(self) -> None:
        self.listen(0, None)

    def question_ended(self) -> None:
        self.put(lambda events: events.listener.question_ended())

    def learn(self, player: str, turn: int) -> None:
        self.put(lambda events: events.learn(player, turn))

    def police(self, player: str, *, policed: bool) -> None:
        self.put(lambda events: events.listener.voices.police(player, policed=policed))

    def put(self, item: Work) -> None:
        if self.open:
            self._queue.put(item)

    def _work(self) -> None:
        try:
            if self._recognizer:
                self._events = SpeechEvents(Listener(self._recognizer), self._post)
                self._follow(self._events)
        except Exception as error:  # The game goes on by keyboard.
            self.open = False
            self._failed(str(error) if isinstance(error, HostError) else f"The recognizer failed: {error!r}.")

    def _follow(self, events: SpeechEvents) -> None:
        while self.open:
            try:
                item = self._queue.get(timeout=GAP_SECONDS)
            except queue.Empty:  # The microphone has stopped, perhaps in the middle of a word.
                events.abandon()
                continue
            if isinstance(item, QuestionChange):
                # A question that has already closed is not worth the time to decode for.
                events.listen(item.turn, item.expectation if item is self._latest else None, item.time)
            elif isinstance(item, Recorded | Played):
                events.hear(item)
            elif item:
                item(events)
