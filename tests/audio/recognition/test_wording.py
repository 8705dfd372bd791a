import numpy as np
import pytest

from host.audio.recognition.wording import Runs, Wording

NAME, WHATS, MY, COUNT, POUND, SKIP = 10, 11, 12, 13, 14, 15
SHORT_NAME, LONG_NAME = (20,), (21, 22, 23)
WORDING = Wording(Runs([(WHATS, MY, COUNT), (SKIP, NAME), (MY, COUNT)], NAME), [SHORT_NAME, LONG_NAME])


def test_usual_words_in_their_usual_order_count_for_most():
    usual = WORDING.total((WHATS, MY, COUNT))
    assert usual > WORDING.total((WHATS, MY, POUND))
    assert usual > WORDING.total((COUNT, MY, WHATS))


def test_any_name_at_the_table_is_as_usual_as_the_examples_own():
    assert WORDING.total((SKIP, *LONG_NAME)) == WORDING.total((SKIP, *SHORT_NAME)) == WORDING.total((SKIP, NAME))


def test_half_a_name_counts_only_while_it_may_go_on():
    begun = (SKIP, *LONG_NAME[:2])
    assert WORDING.promise(begun) == pytest.approx(WORDING.promise((SKIP, NAME)))
    assert WORDING.total(begun) < WORDING.total((SKIP, POUND))


def test_a_usual_word_is_tried_before_one_that_sounds_a_little_likelier():
    following = np.full(30, -20, np.float32)
    following[[COUNT, POUND]] = -2, -1
    assert WORDING.lifted((WHATS, MY), following).argmax() == COUNT
