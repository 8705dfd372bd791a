import tomllib
from pathlib import Path

import pytest

from host.language.parser import parse
from host.language.readings import Command, Nothing
from host.language.requests.by_sound import sound_network
from host.language.requests.examples import digest, everything, lines_of
from host.language.requests.guessing import SURE_SPOKEN
from host.language.requests.network import network
from tests.language.corpus import as_spoken, asking, hear

UNSEEN = tomllib.loads(Path(__file__).with_name("unseen.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("load", [network, sound_network])
def test_the_networks_have_learned_the_examples_as_they_are_now(load):
    assert load().learned_from == digest(), "The examples have changed. Run: python -m script.request_model"


@pytest.mark.parametrize(
    ("misheard", "wanted"),
    [("turn it town a bit", "quieter"), ("whose tern is it", "whose_turn"), ("red the scores", "score")],
)
def test_a_misheard_request_is_known_by_its_sound(misheard, wanted):
    chances = sound_network().chances(misheard.split())
    assert max(chances, key=chances.get) == wanted


def test_no_unseen_line_is_an_example():
    examples = {as_spoken(example.text) for example in everything()}
    assert [line for block in UNSEEN.values() for line in lines_of(block) if as_spoken(line) in examples] == []


@pytest.mark.parametrize(("typed", "least_right", "most_stray"), [(True, 88, 5), (False, 82, 4)])
def test_unseen_lines(typed, least_right, most_stray):
    asked, talk = [], []
    for wanted, block in UNSEEN.items():
        for line in lines_of(block):
            reading = hear(line if typed else as_spoken(line), "color", typed=typed)
            (talk if wanted == "NONE" else asked).append(
                (wanted, reading.name if isinstance(reading, Command) else None)
            )
    right = 100 * sum(got == wanted for wanted, got in asked) / len(asked)
    wrong = 100 * sum(got not in (wanted, None) for wanted, got in asked) / len(asked)
    stray = 100 * sum(got is not None for _, got in talk) / len(talk)
    print(f"{len(asked)} requests: {right:.1f}% right, {wrong:.1f}% wrong. {len(talk)} others: {stray:.1f}% stray.")
    assert right >= least_right
    assert wrong <= 3
    assert stray <= most_stray


def test_a_recognizer_gets_the_guesses_that_are_too_doubtful_to_stand_alone():
    lines = [(wanted, as_spoken(line)) for wanted, block in UNSEEN.items() for line in lines_of(block)]
    missed = [(wanted, line) for wanted, line in lines if wanted != "NONE" and hear(line, "color") == Nothing()]
    weighed = [(wanted, parse(line, asking("color"), weighed=True)) for wanted, line in missed]
    found = [(wanted, reading) for wanted, reading in weighed if isinstance(reading, Command)]
    assert sum(reading.name == wanted for wanted, reading in found) > len(found) / 2
    assert all(0 < reading.chance <= SURE_SPOKEN for _, reading in found)
