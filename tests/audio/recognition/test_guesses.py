import math

import pytest

from host.audio.recognition.guesses import Guess, opinion_of
from host.language.readings import Command, Expectation, Nothing
from simulation.virtual_room import phrase
from tests.audio.recognition.sounds import stream


def opinion(*guesses):
    return opinion_of([[Guess(reading, text, math.log(chance)) for reading, text, chance in guesses]])


def test_the_gist_adds_up_one_command_whichever_player_it_names():
    found = opinion(
        (Command("turn"), "whose go is it", 0.25),
        (Command("score", "Tom"), "how is Tom doing", 0.24),
        (Command("score", "Don"), "how is Don doing", 0.21),
        (Nothing(), "house on the moon", 0.05),
    )
    assert found.reading == Command("score", "Tom")
    assert found.gist == pytest.approx(math.log(0.45 / 0.30), abs=1e-3)


def test_a_short_command_has_no_gist():
    assert opinion((Command("repeat"), "say again", 0.9)).gist is None


def test_a_guess_that_was_not_asked_for_yet_is_expected_less(moonshine):
    def prior(question):
        guesses = moonshine.read(stream(0.16, phrase("red", "rms"), 0.12), Expectation(question))
        return next(guess.prior for guess in guesses if guess.text == "red")

    assert prior("double_offer:color") < prior("color")
