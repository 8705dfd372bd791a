"""The rules of whose voice it is, on made-up voiceprints. test_accuracy.py tries real ones."""

import numpy as np
import pytest

from host.audio.recognition.voiceprints import Calibration, Fit, Voiceprint, Voices

PLAYERS = ["Tom", "Priya", "Jose", "Sheila", "Marvin", "Omar"]


@pytest.fixture
def say():
    """Gives a new utterance in the voice with that number."""
    random = np.random.default_rng(0)

    def utterance(person):
        direction = np.eye(64)[person] + random.normal(0, 0.07, 64)
        return Voiceprint(direction / np.linalg.norm(direction))

    return utterance


def table(say, **seats):
    voices = Voices(Calibration((16, 0, 0, -6), doubt=-0.5))
    for player, people in seats.items():
        for person in people:
            voices.learn(player, say(person))
    return voices


def test_a_known_voice_fits_only_its_own_seat(say):
    voices = table(say, Tom=[0] * 3, Priya=[1] * 3)
    assert voices.identify(say(0), "Tom", PLAYERS) == (Fit.FITS, "Tom")
    assert voices.identify(say(1), "Tom", PLAYERS) == (Fit.DOES_NOT_FIT, "Priya")
    assert voices.identify(say(9), "Tom", PLAYERS) == (Fit.DOES_NOT_FIT, None)
    assert voices.identify(say(1), None, PLAYERS) == (Fit.UNKNOWN, "Priya")


@pytest.mark.parametrize("samples", [[], [0]], ids=["none", "one"])
def test_a_seat_with_few_samples_doubts_only_a_known_neighbor(say, samples):
    voices = table(say, Tom=samples, Priya=[1] * 3)
    assert [voices.identify(say(person), "Tom", PLAYERS)[0] for person in (9, 1)] == [Fit.UNKNOWN, Fit.DOES_NOT_FIT]


@pytest.mark.parametrize("people", [[2, 3], [2, 3, 4, 5, 6], [0] * 10 + [1, 1]], ids=["two", "many", "taken over"])
def test_a_seat_that_answers_in_many_voices_is_not_policed(say, people):
    voices = table(say, Tom=people, Priya=[1] * 3)
    assert [voices.identify(say(person), "Tom", PLAYERS)[0] for person in (1, 9)] == [Fit.UNKNOWN] * 2


def test_nobody_is_policed_where_most_seats_answer_in_many_voices(say):
    seats = {"Tom": [0, 0], "Priya": [1, 2], "Jose": [3, 4]}
    assert table(say, **seats).identify(say(9), "Tom", PLAYERS) == (Fit.UNKNOWN, None)
    assert table(say, **seats, Sheila=[5, 5]).identify(say(9), "Tom", PLAYERS)[0] is Fit.DOES_NOT_FIT


def test_one_stray_sample_does_not_end_the_policing(say):
    assert table(say, Tom=[5, 0, 0, 0]).identify(say(9), "Tom", PLAYERS)[0] is Fit.DOES_NOT_FIT


def test_one_person_may_answer_for_everyone_and_is_then_nobody_in_particular(say):
    voices = table(say, **{player: [0] * 6 for player in PLAYERS})
    assert {voices.identify(say(person), player, PLAYERS) for player in PLAYERS for person in (0, 9)} == {
        (Fit.UNKNOWN, None)
    }


def test_a_seat_that_is_handed_over_takes_any_voice_and_learns_none(say):
    voices = table(say, Tom=[0] * 3, Priya=[1] * 3)
    voices.police("Tom", policed=False)
    for _ in range(12):
        voices.learn("Tom", say(1))
    assert voices.identify(say(1), "Tom", PLAYERS) == (Fit.UNKNOWN, "Priya")
    voices.police("Tom", policed=True)
    assert voices.identify(say(0), "Tom", PLAYERS) == (Fit.FITS, "Tom")


def test_a_voiceprint_cannot_reach_a_log(say):
    assert repr(say(0)) == "Voiceprint()"
