"""Turn a stream of samples into results. Time is counted in frames, so a file is heard just as a microphone is.

- Each Began is followed by exactly one Result, unless `expect` or `lose_track` comes between them.
- Speech that began before a question does not answer it. It may still correct a read-back.
- A call is read as soon as it may have ended, while any talk goes on. A plain answer is given once no more is coming.
  Anything else gets a second look, and waits for what follows it.
- Two doubtful tries that agree count for more than either.
- An answer in a voice that does not fit the asked player is never sure.
"""

from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from host.audio.recognition import Samples, voiceprints
from host.audio.recognition.calls import LONGEST, WORD, Call, Recent
from host.audio.recognition.guesses import Opinion, opinion_of
from host.audio.recognition.judge import Judge, Weighing, for_the_delay, stands_out, trained_judge
from host.audio.recognition.lone_speech import LoneSpeech
from host.audio.recognition.recognizers import Recognizer
from host.audio.recognition.spotter import FRAME, FRAMES_A_SECOND, Frame, Spotter
from host.audio.recognition.voiceprints import Fit, Voiceprint, Voices, voiceprint_of
from host.language.readings import Answer, Command, Expectation, Nothing, Reading, Unsure, Verdict
from host.language.vocabulary import may_go_on, takes_free_text
from host.rules.meanings import YES

# The spotter's chances.
POSSIBLE, FOR_A_SENTENCE, LIKELY, FADED = 0.1, 0.25, 0.5, 0.1
# At these ages, how sure it must be that no more is coming. The silence before the "b" of "red black" is not an end.
COMPLETE = ((3, 6), (0.9, 0.7))
# Frames of speech.
SHORTEST, PLAIN = 5, 70  # More than PLAIN is a remark.
BEGUN, BEGUN_OVER_HOST = 3, 8  # Echo control needs time to know its own voice again after the room has changed.
RISE = 2.0  # A ratio of power.
LONGEST_SENTENCE = 7 * FRAMES_A_SECOND
SLACK = 4  # By which the spotter's edges may move, and still be those of the same call.
CROPS = ((8, 6), (13, 10))  # The lead and the tail of each look.
# Frames after the end of a call.
FIRST_LOOK, SECOND_LOOK = 3, 9
AFTER_SENTENCE, AFTER_DOUBT, AFTER_YES, AFTER_PART = 14, 16, 20, 40
HASTE = 1.0  # Added to the bar for an answer that has had only one look.
SECOND_TRY, TRIES_APART = 1.5, 8 * FRAMES_A_SECOND  # What a doubtful answer gains from one like it, so long before.


@dataclass(frozen=True)
class Began:
    """Someone has started to call out."""


@dataclass(frozen=True)
class Result:
    reading: Reading
    meant: float = -np.inf  # The log odds that this was called out, and was no part of the talk.
    plainly_spoken: bool = False  # A short utterance, or what may be a request, stood out by itself.
    fit: Fit = Fit.UNKNOWN  # To the asked player's voice.
    speaker: str | None = None  # Only when it is sure.
    voiceprint: Voiceprint | None = None  # For `Voices.learn`, should the utterance stand.


@dataclass(frozen=True)
class _Part:
    """An answer that more may follow, as in "two to Priya... and two to Jose"."""

    call: Call
    result: Result
    due: int


class Listener:
    def __init__(self, recognizer: Recognizer, voices: Voices | None = None, judge: Judge | None = None) -> None:
        self.voices = voices or Voices()
        self._recognizer, self._judge = recognizer, judge or trained_judge()
        self._spotter, self._lone, self._recent = Spotter(), LoneSpeech(), Recent()
        self._expectation: Expectation | None = None
        self._longest = LONGEST_SENTENCE
        self._opened = self._asked = 0  # When answers could first begin, and when the question ended.
        self._settled = 0  # The end of the last call that meant something. No other reaches back past it.
        self._judged = 0  # The end of the last call that has had its verdict.
        self._speaking_since: int | None = None
        self._announced = False
        self._call: Call | None = None
        self._part: _Part | None = None
        self._tried: dict[tuple[str, str | None, Reading], int] = {}  # The last doubtful try, and when it ended.

    def expect(self, expectation: Expectation | None) -> None:
        """Listen for this from now on. With None, only follow the room."""
        self._expectation, self._announced, self._call, self._part = expectation, False, None, None
        self._asked = self._recent.now
        if expectation:
            self._opened = self._recent.now if expectation.confirming is None else 0
            self._longest = LONGEST if takes_free_text(expectation) else LONGEST_SENTENCE
            self._recognizer.prepare(expectation)

    def question_ended(self) -> None:
        """The host has finished putting the question. Until told so, the listener counts from `expect`."""
        self._asked = self._recent.now

    def lose_track(self) -> None:
        """Some sound is missing here, so nothing that came before it can be part of a call."""
        self._announced, self._call, self._part = False, None, None
        self._opened = self._recent.now

    def feed(self, samples: Samples, *, masked: bool = False) -> list[Began | Result]:
        """`masked` samples hold only what is left of the host's own voice, which is never a call."""
        frames = self._spotter.frames(samples)
        frames = (replace(frame, speaking=0.0, masked=True) for frame in frames) if masked else frames
        return [heard for frame in frames for heard in self._take(frame)]

    def finish(self) -> list[Began | Result]:
        """The stream has ended: read what is under way."""
        heard = self.feed(np.zeros((AFTER_PART + SLACK) * FRAME, np.float32))
        return heard + (
            self._conclude(self._part.result if self._part else Result(Nothing())) if self._announced else []
        )

    def _take(self, frame: Frame) -> list[Began | Result]:
        frame = self._lone.revise(frame, more_is_due=self._part is not None)
        self._recent.add(frame)
        now = self._recent.now
        self._speaking_since = (self._speaking_since or now) if frame.speaking > LIKELY else None
        if not (expectation := self._expectation):
            return []
        call = self._ended_call(frame)
        if call and (result := self._consider(call, frame, expectation)):
            return self._conclude(result)
        since = self._speaking_since
        under_way = since is not None and since > self._opened and now - since < self._longest
        if since and under_way and not self._announced and self._has_begun(since):
            self._announced = True
            return [Began()]
        if part := self._part:
            goes_on = under_way or (call and frame.ended > LIKELY)
            return self._conclude(part.result) if now >= part.due and not goes_on else []
        faded = since is None and frame.speaking < FADED
        if self._announced and not call and (faded or (since is not None and not under_way)):
            return self._conclude(Result(Nothing()))
        return []

    def _has_begun(self, since: int) -> bool:
        """The spotter can take steady noise for speech as the host falls silent, so the level must have risen too."""
        before, own = self._recent.frames(since - WORD // 2, since), self._recent.frames(since, self._recent.now)
        masked = [each.power for each in before if each.masked]
        room = max(masked) if masked else median(each.power for each in before)
        return len(own) >= (BEGUN_OVER_HOST if masked else BEGUN) and any(each.power > RISE * room for each in own)

    def _ended_call(self, frame: Frame) -> Call | None:
        """The call that may have just ended, if it could answer the question."""
        end = self._recent.now - frame.age
        if frame.ended < POSSIBLE or end < self._judged + SHORTEST + SLACK:
            return None
        start = end - self._spotter.length(frame.age, end - self._settled)
        if (lone := self._lone.start) is not None and lone >= self._opened - SLACK:
            start = max(lone, self._settled)
        if self._part and frame.ended > LIKELY:
            start = self._part.call.start
        if start < self._opened - SLACK or not SHORTEST <= end - start <= self._longest:
            return None
        if 0 < self._settled > start - SLACK and end - start < WORD // 3:  # The last word's final consonant.
            return None
        own = self._recent.frames(start, end)
        if 3 * sum(each.masked for each in own) > 2 * len(own) or max(own, key=lambda each: each.power).masked:
            return None
        if not (self._call and abs(self._call.start - start) <= 2 * SLACK and abs(self._call.end - end) <= SLACK):
            self._call = Call(start, end)
        elif not self._call.looks:
            self._call.start, self._call.end = start, end
        return self._call

    def _consider(self, call: Call, frame: Frame, expectation: Expectation) -> Result | None:
        """The verdict on the call, once it is due."""
        age, bars = self._recent.now - call.end, self._judge.bars
        complete = frame.ended >= np.interp(age, *COMPLETE) * (frame.ended + frame.speaking)
        # A word is read while its pause is waited out, but not in noise or a round of rhymes, where its end decides.
        safe = self._lone.start is not None and not expectation.quiet
        early = frame.ended > LIKELY and call.length <= WORD and (complete or safe)
        if age < (FIRST_LOOK if early else SECOND_LOOK):
            return None
        if not call.looks and age < AFTER_DOUBT and frame.speaking > frame.ended:
            return None
        if not call.looks and not self._worth_reading(call, frame):
            return None
        if not call.looks or (len(call.looks) == 1 and age >= SECOND_LOOK and _in_doubt(call)):
            guesses = self._recognizer.read(self._crop(call, len(call.looks)), expectation)
            call.alone = self._lone.start is not None
            # No text at all stands for a scrap of talk, which a whole sentence in a quiet room is not.
            call.looks.append([guess for guess in guesses if guess.text or not call.is_lone_sentence])
        if age < SECOND_LOOK and not complete:
            return None
        opinion = opinion_of(call.looks)
        prior = for_the_delay((call.start - self._asked) / FRAMES_A_SECOND)
        # An answer is due after a question, but no correction is due after a read-back.
        prior = prior if expectation.confirming is None else min(prior, 0)
        weighing = self._judge.weigh(call, opinion, self._recent, prior)
        reading = opinion.reading
        # At "Was that yes?", a second yes is both a verdict and a second try.
        tried = Answer(YES) if (reading, expectation.confirming) == (Verdict(agrees=True), YES) else reading
        attempt, plain = (expectation.question, expectation.player, tried), weighing.meant > bars.plainly_spoken
        doubtful = plain and bars.worth_asking - SECOND_TRY < weighing.understood <= bars.sure
        if doubtful and -SLACK <= call.start - self._tried.get(attempt, -np.inf) < TRIES_APART:
            weighing = weighing._replace(understood=max(weighing.understood, bars.worth_asking) + SECOND_TRY)
        if age < AFTER_DOUBT:
            sure = complete and weighing.understood > bars.sure + (HASTE if age < SECOND_LOOK else 0)
            # "No..." and "Wait..." often go on, so only an answer is taken early.
            whole = isinstance(reading, Answer) and not (
                may_go_on(reading, expectation) or takes_free_text(expectation)
            )
            if not (sure and whole and (call.length <= WORD or age >= AFTER_SENTENCE)):
                return None
        elif frame.speaking > max(frame.ended, LIKELY):
            return None
        result = self._result(call, opinion, weighing, expectation)
        self._judged = call.end
        if isinstance(reading, Answer | Command) and (doubtful or result.reading == reading):
            self._tried = {} if result.reading == reading else {attempt: call.end}
        if may_go_on(result.reading, expectation):
            pause = AFTER_PART if call.length > WORD or takes_free_text(expectation) else AFTER_YES
            self._part = _Part(call, result, call.end + pause)
            return None
        if result.reading != Nothing():
            self._settled = call.end
        elif (self._part and call.start != self._part.call.start) or not (self._announced or result.plainly_spoken):
            return None
        return result

    def _worth_reading(self, call: Call, frame: Frame) -> bool:
        """A sentence is too slow to read on a whim."""
        whim = call.length > PLAIN and frame.ended < FOR_A_SENTENCE
        return call.length <= WORD or self._lone.start is not None or (stands_out(call, self._recent) and not whim)

    def _crop(self, call: Call, look: int) -> Samples:
        lead, tail = CROPS[look]
        return self._recent.sound(max(call.start - lead, self._settled), call.end + tail)

    def _result(self, call: Call, opinion: Opinion, weighing: Weighing, expectation: Expectation) -> Result:
        bars, reading = self._judge.bars, opinion.reading
        if weighing.understood <= bars.sure:
            worth_asking = weighing.understood > bars.worth_asking and isinstance(reading, Answer | Unsure)
            reading = Unsure(reading.meaning) if worth_asking and isinstance(reading, Answer | Unsure) else Nothing()
        near_miss = opinion.text != opinion.transcript and " " not in opinion.text
        if expectation.quiet and expectation.confirming is None and near_miss:
            reading = Nothing()  # In a round of rhymes every word is called out, so a near miss is no answer.
        called = weighing.meant > bars.sure or call.alone
        if takes_free_text(expectation) and (called or weighing.meant > bars.worth_asking):
            # The judge cannot tell whether a new name is right, so the dialogue checks it.
            reading = self._recognizer.read_names(self._crop(call, -1), expectation, reading)
            reading = Unsure(reading.meaning) if isinstance(reading, Answer) and not called else reading
        nearly_asked = isinstance(opinion.reading, Command) and weighing.understood > bars.worth_asking
        short = call.length <= PLAIN and bool(opinion.transcript)
        plain = weighing.meant > bars.plainly_spoken and (short or nearly_asked)
        voice = voiceprint_of(self._recent.sound(call.start - voiceprints.LEAD, call.end + voiceprints.TAIL))
        players = [name.spelling for name in (*expectation.players, *expectation.absent)]
        fit, speaker = self.voices.identify(voice, expectation.player, players)
        if fit is Fit.DOES_NOT_FIT and isinstance(reading, Answer | Unsure):
            # Saying it again must always go through, so what is being checked is never dropped.
            kept = isinstance(reading, Answer) or reading.meaning == expectation.confirming
            reading = Unsure(reading.meaning) if kept else Nothing()
        return Result(reading, weighing.meant, plain, fit, speaker, voice)

    def _conclude(self, result: Result) -> list[Began | Result]:
        if self._part:
            self._settled = max(self._settled, self._part.call.end)
        announced, self._announced, self._call, self._part = self._announced, False, None, None
        return [result] if announced else [Began(), result]


def _in_doubt(call: Call) -> bool:
    """Whether another crop could change anything. A sentence's edges hardly matter, and it is slow to read."""
    return call.length <= 2 * WORD and -9 < opinion_of(call.looks).odds < 3
