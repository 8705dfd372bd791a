"""Turn-taking: who may speak when, and when an answer is final. A pure function of message and time.

- Input counts only while a question is open, and speech only for the turn in which it began.
- A spoken answer is final once it has been read back and nobody has objected.
- Silence never answers, and an answer in another's voice is checked first.
- Plain speech that meant nothing gets "Once more?" at once.
- An optional speech before a question stops for "stop", a request or an answer, and for nothing else.
"""

from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto

from host.language.parser import parse
from host.language.readings import Answer, Command, Expectation, Nothing, Reading, Unclear, Unsure, Verdict
from host.language.vocabulary import takes_free_text
from host.language.wording.narrator import Line
from host.party.messages import Heard, Onset, Typed
from host.party.output.speech_queue import SpeechQueue
from host.party.ports import Outlets
from host.party.turns.prompts import Prompt, Response
from host.party.turns.voice_learning import VoiceLearning
from host.party.views import Turn
from host.rules.meanings import NO, YES, Choice, Meaning, NewNames

OBJECTION_WINDOW = 0.35  # Seconds after a read-back in which a correction may begin.
REPROMPT_AFTER = (8.0, 12.0)
STOP = "stop"
MOST_MISSES = 2  # For one question. After that, whoever is speaking is probably not speaking to the host.
LONGEST_UTTERANCE = 6.0  # No timer waits longer than this for someone who has begun to speak.


class Trigger(Enum):
    """What makes speech count."""

    OPEN = "open"
    DEALER = "dealer"
    PUSH = "push"


class Purpose(Enum):
    ASK = auto()
    CHECK = auto()  # "Was that red?"
    READ_BACK = auto()


@dataclass
class _Opening:
    """One line of the host's, and the time after it in which the table may speak."""

    turn: int
    purpose: Purpose
    line: Line
    meaning: Meaning | None
    may_be_cut: bool
    speaking: bool = True
    was_cut: bool = False
    due: float | None = None
    held_until: float | None = None  # Someone has begun to speak, or has pushed to talk.


class TurnTaking:
    def __init__(self, outlets: Outlets, speech: SpeechQueue, trigger: Trigger) -> None:
        self.prompt: Prompt | None = None
        self.reply: Response | None = None  # Set when the prompt is settled.
        self.now = 0.0
        self._outlets = outlets
        self._speech = speech
        self._trigger = trigger
        self._opening: _Opening | None = None
        self._turn = 0
        self._prompt_number = 0
        self._silences = self._misses = 0
        self._checked: set[Meaning] = set()  # Answers to the open question that came in another voice.
        self._learning = VoiceLearning(outlets.ears)
        self._attending = False  # Listening through an optional speech.
        self._early: tuple[Reading, bool] | None = None  # What cut it short, and whether that was spoken.
        self._waiting_lines: deque[Typed] = deque()

    @property
    def deadline(self) -> float | None:
        opening = self._opening
        return (opening.held_until or opening.due) if opening and not opening.speaking else None

    @property
    def awaits_input(self) -> bool:
        return self._opening is not None and not self._opening.speaking and not self._waiting_lines

    @property
    def number(self) -> int:
        """Of the open prompt, as the screens are given it."""
        return self._prompt_number

    @property
    def is_put(self) -> bool:
        """All that came before the open question has been said."""
        return self._opening is not None

    def open(self, prompt: Prompt) -> None:
        self.prompt, self.reply, self._silences, self._misses = prompt, None, 0, 0
        self._checked.clear()
        self._prompt_number += 1
        self._put(prompt.line)

    def withdraw(self, reading: Answer | Command | None = None) -> None:
        """Something has overtaken the open question, such as a phone's answer or command."""
        if self.prompt:
            self._settle(Response(reading))

    def on_typed(self, typed: Typed) -> None:
        if self._trigger is Trigger.PUSH and not typed.text.strip():
            self._push_to_talk()
        elif self._attending and not typed.piped:
            self._interrupt(parse(typed.text, self._expectation(), typed=True), spoken=False)
        elif typed.piped or not self._opening:
            self._waiting_lines.append(typed)
        else:
            self._take(parse(typed.text, self._expectation(), typed=True), spoken=False)

    def on_onset(self, onset: Onset) -> None:
        if (opening := self._opening) and onset.turn == opening.turn:
            opening.held_until = self.now + LONGEST_UTTERANCE
            if opening.speaking and opening.may_be_cut:
                opening.was_cut = True
                self._speech.hush()

    def on_heard(self, heard: Heard) -> None:
        opening, prompt, reading = self._opening, self.prompt, heard.reading
        if isinstance(reading, Command):
            reading = replace(reading, by=heard.speaker)
        if self._attending and heard.turn == self._turn:
            self._interrupt(reading, spoken=True)
        elif opening and prompt and heard.turn == opening.turn:
            if self._trigger is not Trigger.PUSH:
                opening.held_until = None
            self._take_speech(replace(heard, reading=reading), opening, prompt)

    def step(self) -> bool:
        """Act on one waiting line or one timer. Whether there was any."""
        opening, prompt = self._opening, self.prompt
        if not opening:
            self._attend(self._speech.may_be_cut)
        if not (opening and prompt) or opening.speaking:
            return False
        if self._waiting_lines:
            self._take_waiting_line(prompt)
        elif self.deadline is None or self.now < self.deadline:
            return False
        elif opening.held_until:
            opening.held_until = None
            if self._trigger is Trigger.PUSH and self._outlets.ears:
                self._outlets.ears.rest()
            self._take(Nothing(), spoken=True)
        elif opening.purpose is Purpose.READ_BACK and opening.meaning:
            self._settle(Response(Answer(opening.meaning), spoken=True))
        elif prompt.lapses:
            self._settle(Response())
        else:
            self._silences += 1
            self._put(prompt.nudge if self._silences == 1 else prompt.options)
        return True

    def _attend(self, attending: bool) -> None:
        if attending != self._attending and (ears := self._outlets.ears) and self._trigger is not Trigger.PUSH:
            if attending:
                self._listen(self._turn)
            else:
                ears.rest()
        if attending and not self._attending and self.prompt and self._speech.nothing_needed_follows:
            self._show(self.prompt)
        self._attending = attending

    def _interrupt(self, reading: Reading, *, spoken: bool) -> None:
        """Here "stop" is said to the host, even where it could be an answer."""
        hushes = reading in (Command("hush"), Command("wait"), parse(STOP, self._expectation(), typed=True))
        answers = isinstance(reading, Answer) and self._speech.nothing_needed_follows
        if hushes or answers or isinstance(reading, Command):
            self._early = None if hushes else (reading, spoken)
            self._speech.cut_short()

    def _take_waiting_line(self, prompt: Prompt) -> None:
        typed = self._waiting_lines.popleft()
        reading = parse(typed.text, self._expectation(), typed=True)
        if typed.piped or isinstance(reading, Command):
            self._take(reading, spoken=False)
        elif typed.text.strip():  # It may have been a second try at the last question.
            self._outlets.terminal.caption(prompt.remark("too_early").text)

    def _take_speech(self, heard: Heard, opening: _Opening, prompt: Prompt) -> None:
        reading_back = opening.purpose is Purpose.READ_BACK
        match heard.reading:
            case Answer() | Unsure() if reading_back and heard.other_voice and heard.speaker:
                return  # A neighbor's second opinion is no correction. Their "no" still is.
            case Answer(meaning) | Unsure(meaning) if not (reading_back and meaning == opening.meaning):
                self._learning.said(meaning, heard.turn)
                if heard.other_voice and meaning != opening.meaning and prompt.accepts(meaning):
                    self._check_voice(meaning, prompt)
                    return
            case Nothing() if heard.plain and not heard.other_voice and self._owes_a_reply(opening, prompt):
                self._misses += 1
                self._put(prompt.remark("missed"), opening.purpose, opening.meaning)
                return
        self._take(heard.reading, spoken=True)

    def _check_voice(self, meaning: Meaning, prompt: Prompt) -> None:
        """A "no" that is said again sounds like a denial, so a second check of it would lock the player out."""
        if meaning in self._checked and meaning == _answered_by(NO, prompt):
            self._accept(meaning, spoken=True)
        else:
            self._checked.add(meaning)
            self._put(prompt.remark("whose_voice", meaning), Purpose.CHECK, meaning)

    def _owes_a_reply(self, opening: _Opening, prompt: Prompt) -> bool:
        """Whether a player who has just spoken is waiting to hear that it did not count."""
        asking = opening.purpose is not Purpose.READ_BACK and not (opening.speaking or opening.was_cut)
        table_is_talking = prompt.patient or prompt.expectation.quiet or self._trigger is Trigger.DEALER
        return asking and not table_is_talking and (self._misses < MOST_MISSES or takes_free_text(prompt.expectation))

    def _take(self, reading: Reading, *, spoken: bool) -> None:
        opening, prompt = self._opening, self.prompt
        assert opening is not None
        assert prompt is not None
        match reading:
            case Answer(meaning) | Unsure(meaning) if meaning == opening.meaning:
                self._agreed(opening, meaning, spoken=spoken)
            case Answer(meaning) if prompt.accepts(meaning):
                self._accept(meaning, spoken=spoken)
            case Answer(meaning):
                self._ask_again(prompt.remark("refusal", meaning))
            case Unsure(NewNames() as names):  # Naming puts its own check, since it counts the tries.
                self._accept(replace(names, doubtful=True), spoken=spoken)
            case Unsure(meaning) if prompt.trusting:
                self._accept(meaning, spoken=spoken)
            case Unsure(meaning) if prompt.accepts(meaning):
                self._put(prompt.remark("offer" if reading.offered else "check", meaning), Purpose.CHECK, meaning)
            case Verdict(agrees=True) if opening.meaning and not self._yes_contradicts(opening, prompt):
                self._agreed(opening, opening.meaning, spoken=spoken)
            case Verdict() | Command(name="undo" | "wait") if opening.meaning:
                self._ask_again(prompt.remark("misheard"))
            case Command(name) if name in prompt.stand_ins:
                self._accept(prompt.stand_ins[name], spoken=spoken)
            case Command():
                self._settle(Response(replace(reading, sure=not (spoken or reading.guessed)), spoken))
            case Unclear():
                self._ask_again(prompt.why_unclear(reading))
            case _ if not spoken:
                self._put(prompt.options, lead=prompt.remark("not_understood"))
            case _ if opening.was_cut:
                self._put(opening.line, opening.purpose, opening.meaning, may_be_cut=False)

    def _yes_contradicts(self, opening: _Opening, prompt: Prompt) -> bool:
        """ "Stopping." "Yes!" may be agreement, or the "yes" to a double that was misheard."""
        yes, meant = _answered_by(YES, prompt), opening.meaning
        meant = Choice(meant.word) if isinstance(meant, Choice) else meant
        return opening.purpose is Purpose.READ_BACK and yes not in (None, meant)

    def _agreed(self, opening: _Opening, meaning: Meaning, *, spoken: bool) -> None:
        if opening.purpose is Purpose.READ_BACK:
            self._settle(Response(Answer(meaning), spoken=True))
        else:
            self._accept(meaning, spoken=spoken, certain=True)

    def _accept(self, meaning: Meaning, *, spoken: bool, certain: bool = False) -> None:
        prompt = self.prompt
        assert prompt is not None
        if prompt.reads_back and spoken and not certain and meaning != prompt.harmless:
            self._put(prompt.remark("read_back", meaning), Purpose.READ_BACK, meaning)
            return
        self._settle(Response(Answer(meaning), spoken))
        if prompt.reads_back:
            self._speech.say(prompt.remark("read_back", meaning))

    def _ask_again(self, lead: Line) -> None:
        assert self.prompt is not None
        self._put(self.prompt.nudge, lead=lead)

    def _put(
        self,
        line: Line,
        purpose: Purpose = Purpose.ASK,
        meaning: Meaning | None = None,
        *,
        lead: Line | None = None,
        may_be_cut: bool = True,
    ) -> None:
        self._close()
        # A read-back is short, and is often laughed over.
        opening = _Opening(self._turn, purpose, line, meaning, may_be_cut and purpose is not Purpose.READ_BACK)
        if lead:
            self._speech.say(lead)
        self._speech.do(lambda: self._begin(opening))

    def _begin(self, opening: _Opening) -> None:
        prompt = self.prompt
        if opening.turn != self._turn or not prompt:
            return
        self._opening = opening
        early, attended, self._early, self._attending = self._early, self._attending, None, False
        if early:
            opening.speaking = False
            self._take(early[0], spoken=early[1])
            if opening is not self._opening:
                return
            opening.speaking = True
        if self._trigger is not Trigger.PUSH and not attended:
            self._listen(opening.turn)
        if opening.purpose is not Purpose.READ_BACK:
            asked = prompt.expectation
            confirm = {"confirm": str(opening.meaning)} if opening.meaning else {}
            self._outlets.log("ask", {"player": asked.player, "question": asked.question, **confirm})
        self._show(prompt, opening)
        self._speech.say_next(opening.line, lambda: self._line_ended(opening))

    def _show(self, prompt: Prompt, opening: _Opening | None = None) -> None:
        labels = tuple(prompt.remark("button", meaning).text for meaning in prompt.buttons)
        turn = Turn(self._prompt_number, prompt.expectation.player, prompt.full.text, labels, prompt.sips)
        if opening and opening.purpose is Purpose.CHECK:
            turn = replace(turn, text=opening.line.text, checking=True)
        elif opening and opening.purpose is Purpose.READ_BACK:
            turn = replace(turn, heard=prompt.remark("heard", opening.meaning).text)
        for screen in self._outlets.screens:
            screen.ask(turn)

    def _line_ended(self, opening: _Opening) -> None:
        prompt = self.prompt
        if opening is not self._opening or not prompt:
            return
        opening.speaking = False
        if opening.purpose is Purpose.READ_BACK:
            opening.due = self.now + OBJECTION_WINDOW
            return
        self._outlets.log("listen", {})
        if ears := self._outlets.ears:
            ears.question_ended()
            if not prompt.patient and self._silences < len(REPROMPT_AFTER):
                opening.due = self.now + REPROMPT_AFTER[self._silences]

    def _push_to_talk(self) -> None:
        if opening := self._opening:
            self._speech.hush()
            opening.held_until = self.now + LONGEST_UTTERANCE
            self._listen(opening.turn)

    def _listen(self, turn: int) -> None:
        if self._outlets.ears:
            expectation = replace(self._expectation(), wake_word=self._trigger is Trigger.DEALER)
            self._outlets.ears.listen(turn, expectation)

    def _expectation(self) -> Expectation:
        assert self.prompt is not None
        if self._opening and self._opening.meaning:  # "I said black" is now about this question.
            return replace(self.prompt.expectation, confirming=self._opening.meaning, previous=None)
        return self.prompt.expectation

    def _close(self) -> None:
        if opening := self._opening:
            if opening.speaking:
                self._speech.hush()
                if opening.purpose is not Purpose.READ_BACK:
                    self._outlets.log("listen", {})
            if self._outlets.ears:
                self._outlets.ears.rest()
        self._attend(False)
        self._opening = None
        self._turn += 1

    def _settle(self, reply: Response) -> None:
        self._close()
        if self.prompt:
            self._learning.settled(self.prompt.expectation, reply)
        self.prompt, self.reply = None, reply
        for screen in self._outlets.screens:
            screen.ask(None)


def _answered_by(word: Choice, prompt: Prompt) -> Meaning | None:
    reading = parse(str(word), prompt.expectation, typed=True)
    return reading.meaning if isinstance(reading, Answer) else None
