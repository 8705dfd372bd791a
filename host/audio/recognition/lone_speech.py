"""Follows a call by its level, when the room around it is quiet.

To the spotter a long or halting sentence sounds like table talk. But where nobody else is talking, whatever follows
the start of a call belongs to it, until a real pause. Time is counted in frames, and levels are ratios of power.
"""

from collections import deque
from dataclasses import replace

from host.audio.recognition.calls import BEFORE, LONGEST
from host.audio.recognition.spotter import AGES, Frame

CLEAR = 16  # A call, over the peaks of the room before it.
STRONG, FAINT = (1 / 30, 4), (1 / 1000, 2.5)  # The least that counts: against the call's peak, and against the room.
ONSET, TAIL, GAP = 14, 6, 9  # The most that a call's faint ends may take, and a silence within a word.
BEGUN = 40
GLIMPSE = 4  # The least that must be known of the room, as when a recording starts just before its word.
SURE, HARDLY = 0.9, 0.02


class LoneSpeech:
    def __init__(self) -> None:
        self.start: int | None = None  # Of the call that is being followed.
        self._now = self._strong = self._end = 0
        self._room = self._peak = 0.0
        self._around: deque[float] = deque(maxlen=BEFORE)
        self._own: list[float] = []

    def revise(self, frame: Frame, *, more_is_due: bool) -> Frame:
        """`more_is_due` after the first part of an answer, when the same level is enough to go on."""
        self._now += 1
        if self.start is None:
            if frame.masked:  # It has been turned down, so it says nothing about the room.
                return frame
            self._around.append(frame.power)
            resumes = more_is_due and self._strong > self._now - 2 * BEGUN and frame.power > self._peak / 10
            if not (resumes or frame.speaking > 0.4) or not self._begins(frame.power):
                return frame
        return self._follow(frame)

    def _begins(self, power: float) -> bool:
        around = list(self._around)
        if len(around) <= GLIMPSE:
            return False
        before = sorted(around[: max(len(around) - ONSET, GLIMPSE)])
        room = before[len(before) * 9 // 10]
        if power < CLEAR * room:
            return False
        self._room, self._peak, self._own = room, power, []
        length = next(age for age in range(min(ONSET, len(around)), 0, -1) if self._reaches(around[-age], FAINT))
        self.start = self._now - length
        for _ in range(length):
            self._around.pop()
        return True

    def _follow(self, frame: Frame) -> Frame:
        breaks_in = len(self._own) > BEGUN and frame.power > 2 * self._peak and frame.speaking > 0.7
        self._own.append(frame.power)
        self._peak = max(self._peak, frame.power)
        if self._reaches(frame.power, STRONG) and not frame.masked:
            self._strong = self._now
        if self._reaches(frame.power, FAINT) and self._now <= self._strong + TAIL:
            self._end = self._now
        if breaks_in or len(self._own) > LONGEST:  # It was talk after all.
            self._around.extend(self._own)
            self.start = None
        elif self._now - self._end > AGES[-1]:
            self.start = None
        # The spotter knows a word's end sooner, since it can tell an echo from a voice.
        elif frame.ended < 0.5 or not self._now - frame.age + 4 >= self._strong < self._now:
            over = self._now - self._strong > GAP
            speaking, ended = (HARDLY, SURE) if over else (SURE, HARDLY)
            return replace(frame, speaking=speaking, ended=ended, age=self._now - self._end)
        return frame

    def _reaches(self, power: float, least: tuple[float, float]) -> bool:
        return power >= max(self._peak * least[0], self._room * least[1])
