"""The whole program, through real PyAudio, the real speech engine and the real recognizer."""

import re
from contextlib import closing

import numpy as np
import soxr
from scipy.signal import correlate

from host.audio.synthesis.renderer import open_renderer
from simulation.virtual_room import EARPIECE, PATIENCE, RATE, SPEAKER, wait_for
from tests.room.player import Player


def test_an_evening_from_launch_to_goodnight_with_no_keyboard(echoing_room):
    host = echoing_room.run_host("--seed", "1")
    host.process.stdin.close()
    player = Player(echoing_room, host)

    def say(*exchanges):
        return [player.answer(*exchange.split(": ")) for exchange in exchanges]

    say("sound_check: hello")
    player.give_name("Michael")
    player.give_name("Susan")
    say("player_name: that's everyone")
    say("table_ok: yes", "game: screw your neighbor", "stakes: light", "not_drinking: nobody", "card_channel: face up")
    assert say("keep_trade: trade") == ["trade"]
    player.command("undo")
    assert say("keep_trade: keep") == ["keep"]
    player.command("add a player")
    player.give_name("David")
    assert "Was that David?" in host.output
    say("join_where: anywhere")
    while player.question != "next_game":
        assert player.answer(player.question, "keep") == "keep"
    player.command("goodnight")

    assert host.process.wait(PATIENCE) == 0
    last = {event["event"]: event for event in host.events}
    assert "undo" in last
    assert last["showdown"]["cards"].keys() == last["end"]["tally"].keys() == {"Michael", "Susan", "David"}
    assert sum(last["end"]["tally"].values()) == sum(event.get("sips", 0) for event in host.events) > 0
    assert last["say"]["text"].startswith("Goodnight")
    assert not re.search("alsa|jack server|traceback", host.output, re.IGNORECASE)


def rendered(sentence):
    with closing(open_renderer()) as renderer:
        [clip] = renderer.render(sentence, secret=True)
    return outline(soxr.resample(clip.samples, clip.rate, RATE))


def holds(samples, wanted):
    """Whether the host's rendering of a sentence is in the recording. Outlines are compared, as waves drift."""
    played = outline(samples)
    energies = correlate(played**2, np.ones_like(wanted), "valid")
    return (correlate(played, wanted, "valid") / np.sqrt(energies.clip(1e-6) * np.sum(wanted**2))).max() > 0.9


def outline(samples):
    frames = np.lib.stride_tricks.sliding_window_view(samples, 512)[::80]
    return np.abs(np.fft.rfft(frames * np.hanning(512)))[:, 8:128]


def test_a_card_reaches_the_earpiece_alone_and_unplugging_it_leaks_nothing(room):
    seven, nine = rendered("You have a seven."), rendered("You have a nine.")
    speaker, earpiece = room.record(SPEAKER), room.record(EARPIECE)
    table = ["--game", "neighbor", "--players", "Tom,Priya,Jose", "--dealer", "Jose", "--deck", "7H 9C 4D"]
    host = room.run_host(*table, "--cards", "earpiece", "--earpiece", "earpiece")
    testing = [("ready", "ready"), ("earpiece_heard", "yes"), ("earpiece_overheard", "no")]
    for question, reply in (*testing, ("ready", "ready"), ("keep_trade", "keep")):
        assert host.next_question()["question"] == question
        host.type(reply)
    assert host.next_question()["question"] == "ready"
    first_turn = earpiece.samples

    so_far = earpiece.seconds_of_sound
    host.type("ready")
    wait_for(lambda: earpiece.seconds_of_sound > so_far, "the second card")
    quiet_until = speaker.seconds_of_sound
    room.unplug(EARPIECE)
    pause = host.next_event("say")
    assert "can't reach the earpiece" in pause["text"]
    host.next_event("listen")
    assert sum(moment < pause["time"] for moment in speaker.sounds) / 100 == quiet_until
    assert (holds(first_turn, seven), holds(first_turn, nine)) == (True, False)
    assert (holds(speaker.samples, seven), holds(speaker.samples, nine)) == (False, False)
    assert not re.search("seven|nine", host.output)
