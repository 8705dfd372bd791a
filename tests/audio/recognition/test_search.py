from host.audio.recognition.search import Lifts

LIFTS = Lifts({(1, 2): 5.0, (3,): 1.0})


def test_each_word_is_lifted_wherever_it_stands():
    assert LIFTS.total((9, 1, 2, 9, 3)) == 6


def test_a_word_that_is_repeated_is_lifted_once():
    assert LIFTS.total((1, 2, 1, 2, 1, 2)) == 5
