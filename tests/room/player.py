import itertools
import time

from simulation.virtual_room import SPEAKER, phrase, wait_for

VOICES = ("rms", "slt", "awb") * 2
PAUSE = 0.3  # Seconds. On a busy machine the host's last word is still in the room after its `listen` event.


class Player:
    def __init__(self, room, host):
        self._room, self._host = room, host
        self._speaker = room.record(SPEAKER)
        self._question = None

    @property
    def question(self):
        self._question = self._question or self._host.next_question()["question"]
        return self._question

    def give_name(self, name):
        """Whether the host checks it, or needs putting right, varies with the voice and the room."""
        words = name
        for _ in VOICES:
            self.answer(self.question, words)
            checking, right = self.question == "name_ok", name in self._reply()
            if right and not checking:
                return
            words = "yes" if right else f"no, it's {name}"
        raise AssertionError(f"{name} was never seated:\n{self._host.output}")

    def command(self, words):
        """A confirmation that goes unheard lapses, and the command must then be given again."""
        question = self.question
        for _ in range(3):
            self.answer(question, words)
            if self.answer("confirm_command", "yes") == "yes":
                return
        raise AssertionError(f"{words!r} was never confirmed:\n{self._host.output}")

    def answer(self, question, words):
        """Say the words until the host moves on. The meaning, or None if they were a command."""
        for voice in VOICES:
            assert self.question == question, self._host.output
            wait_for(lambda: time.time() > max(self._speaker.sounds, default=0) + PAUSE, "the host to fall silent")
            self._room.speak(phrase(words, voice))
            try:
                event = self._host.next_event("answer", "ask", seconds=30)
            except TimeoutError:  # It has run out of reprompts.
                continue
            self._question = event.get("question")
            if self._question:
                self._host.next_event("listen")
            if self._question != question:
                return event.get("meaning")
        raise AssertionError(f"{words!r} was never understood:\n{self._host.output}")

    def _reply(self):
        """What the host has said since it last took an answer."""
        since = itertools.takewhile(lambda event: event["event"] != "answer", reversed(self._host.events))
        return " ".join(event["text"] for event in since if event["event"] == "say")
