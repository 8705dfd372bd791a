"""The real program in the virtual room: start-up, reply time beside the stock loop, and the cost of waiting.

A reply runs from the end of a player's word at the microphone to the next sound at the speaker. Both are read from
the sound server, not from the program.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import psutil

from host.audio.recognition import Samples
from host.rules.games.guesses import GUESSES
from simulation.corpus import PLAYERS, Case, Corpus
from simulation.player import AutomaticPlayer
from simulation.virtual_room import MIC, ROOT, SPEAKER, Host, Recorder, Room, phrase, wait_for

GAME = ["--game", "tower", "--players", ",".join(name.spelling for name in PLAYERS), "--cards", "open", "--seed", "1"]
PATIENCE = 6.0
WAITING_SECONDS = 60
TALK_LEVEL = 0.04
REQUESTS = [
    "which round are we on at the moment", "is the ace the highest card", "how many sips has Tom had so far",
    "who is going after this", "how good are my chances here", "what was the card before this one",
    "remind me how much this is worth", "who have we got playing tonight", "what cards can everybody see",
]  # fmt: skip


@dataclass(frozen=True)
class Pace:
    warm_start_s: float
    replies_ms: list[float]
    cards_ms: list[float]  # From a guess to the line that names its card.
    requests_ms: list[float]
    stock_replies_ms: list[float]
    waiting_core_percent: float
    memory_mb: float  # The most that all its processes held together, with shared pages counted once.


def measure_pace(corpus: Corpus, answers: int) -> Pace:
    with tempfile.TemporaryDirectory() as folder, Room(folder) as room:
        microphone, speaker = room.record(MIC), room.record(SPEAKER)
        cold = room.run_host(*GAME)
        cold.next_question()
        _stop(cold, speaker)

        launched, host = time.time(), room.run_host(*GAME)
        warm_start = wait_for(lambda: _first_after(speaker, launched), "the first word") - launched
        said, replies, cards, memory = _play(room, host, corpus, answers, microphone, speaker)
        requests = _request_replies(room, host, microphone, speaker)
        room.background(corpus.talk * TALK_LEVEL)
        waiting = _core_percent(host)
        _stop(host, speaker)
        room.hiss()
        stock = _stock_replies(room, said, microphone, speaker)
        return Pace(warm_start, replies, cards, requests, stock, waiting, memory)


def report(pace: Pace) -> str:
    rows = ["| Reply | Answers | Median | 95th percentile |", "|---|---|---|---|"]
    timed = {"Party Host": pace.replies_ms, "stock loop": pace.stock_replies_ms, "Party Host, the card": pace.cards_ms}
    for system, times in (timed | {"Party Host, a request": pace.requests_ms}).items():
        slowest = statistics.quantiles(times, n=20, method="inclusive")[-1]
        rows.append(f"| {system} | {len(times)} | {statistics.median(times):.0f} ms | {slowest:.0f} ms |")
    return "\n".join(rows) + (
        f"\n\nWarm start: {pace.warm_start_s:.2f} s. Peak memory: {pace.memory_mb:.0f} MB."
        f" Listening through table talk: {pace.waiting_core_percent:.1f}% of a core."
    )


def _play(
    room: Room, host: Host, corpus: Corpus, answers: int, microphone: Recorder, speaker: Recorder
) -> tuple[list[Case], list[float], list[float], float]:
    """The answers that were taken at the first try, the reply to each, the wait for each card, and the peak memory."""
    player, memory = AutomaticPlayer([name.spelling for name in PLAYERS]), 0.0
    said: list[Case] = []
    replies: list[float] = []
    cards: list[float] = []
    ask = host.next_question()
    while len(said) < answers:
        if not (case := player.recording(ask, corpus.words)):
            host.type(player.reply(ask))
            ask = host.next_question()
            continue
        time.sleep(0.4)
        reply = _time_reply(room, case.path, microphone, speaker)
        if (ask := host.next_event("answer", "ask"))["event"] == "ask":
            host.next_event("listen")
            continue
        word_ended, answered = microphone.sounds[-1], ask["time"]
        memory = max(memory, _memory_mb(host))
        ask = host.next_question()
        if reply:
            said.append(case)
            replies.append(reply)
            turned = (event["time"] for event in host.events if event["event"] == "card" and event["time"] >= answered)
            if any(case.question == each.question for each in GUESSES) and (
                named := _first_after(speaker, next(turned))
            ):
                cards.append(1000 * (named - word_ended))
    return said, replies, cards, memory


def _request_replies(room: Room, host: Host, microphone: Recorder, speaker: Recorder) -> list[float]:
    """Of the requests that got an answer before the question was put again. Flite says them."""
    replies: list[float] = []
    for text, voice in zip(REQUESTS * 2, cycle(["rms", "slt"])):
        speech, seen = phrase(text, voice), len(host.events)
        time.sleep(0.4)
        if reply := _time_reply(room, speech, microphone, speaker):
            host.next_question()
            replies += [reply] * (sum(event["event"] == "say" for event in host.events[seen:]) > 1)
        host.type("repeat")  # So that no reminder falls within the next one.
        host.next_question()
    return replies


def _stock_replies(room: Room, said: list[Case], microphone: Recorder, speaker: Recorder) -> list[float]:
    """A word that it misses is left out, and the next one is said to the same question."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    loop = room.start([sys.executable, "-m", "benchmarks.stock_loop"], **pipes, cwd=ROOT, bufsize=0)
    assert loop.stdin
    assert loop.stdout
    replies: list[float] = []
    listening = False
    for case in said:
        if not listening:
            loop.stdin.write(f"{case.question}\n".encode())
            loop.stdout.readline()
            speaker.catch_up()
            wait_for(lambda: not _first_after(speaker, time.time() - 0.5), "quiet")
        reply = _time_reply(room, case.path, microphone, speaker)
        listening = reply is None
        replies += [reply] if reply else []
    return replies


def _time_reply(room: Room, speech: Path | Samples, microphone: Recorder, speaker: Recorder) -> float | None:
    began = time.time()
    room.speak(speech)
    with suppress(TimeoutError):
        reply = wait_for(lambda: _first_after(speaker, began), "a reply", PATIENCE)
        return float(1000 * (reply - max(moment for moment in microphone.sounds if moment < reply)))
    return None


def _first_after(recorder: Recorder, moment: float) -> float | None:
    return next((sound for sound in recorder.sounds if sound > moment), None)


def _processes(host: Host) -> list[psutil.Process]:
    main = psutil.Process(host.process.pid)
    return [main, *main.children(recursive=True)]


def _memory_mb(host: Host) -> float:
    total = 0
    for process in _processes(host):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def _core_percent(host: Host) -> float:
    """Measured once the host has been told to wait, and has fallen silent."""
    host.type("wait")
    host.next_question()
    processes = _processes(host)
    before = sum(sum(process.cpu_times()[:4]) for process in processes)
    time.sleep(WAITING_SECONDS)
    return float(100 * (sum(sum(process.cpu_times()[:4]) for process in processes) - before) / WAITING_SECONDS)


def _stop(host: Host, speaker: Recorder) -> None:
    host.process.terminate()
    host.process.wait()
    speaker.catch_up()
