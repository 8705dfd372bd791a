import math

import numpy as np
import pytest

from host.audio.recognition.judge import Bars, Clues, is_near_miss, understanding

BARS = Bars(sure=0.5, worth_asking=-0.5, plainly_spoken=1)


def understood(meant=5.0, right=5.0, lead=3.0, gist=np.nan, words=1):
    clues = Clues(*[0] * len(Clues._fields))._replace(lead=lead, words=math.log(words))
    return understanding(*map(np.array, (meant, right, is_near_miss(clues), gist)), BARS)


def test_an_answer_is_checked_when_another_word_was_far_likelier():
    assert understood(lead=-1) > BARS.sure >= understood(lead=-3) > BARS.worth_asking


def test_an_answer_in_a_sentence_is_checked_sooner():
    assert understood(lead=-1.5, words=1) > BARS.sure >= understood(lead=-1.5, words=3)


@pytest.mark.parametrize(("meant", "gist", "taken"), [(3, 2, True), (3, -1, False), (-1, 4, False)])
def test_a_request_needs_a_clear_gist_and_must_have_been_called_out(meant, gist, taken):
    assert (understood(meant, right=-5, lead=-3, gist=gist) > BARS.sure) == taken
