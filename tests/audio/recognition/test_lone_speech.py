import numpy as np

from host.audio.recognition.lone_speech import GAP, LoneSpeech
from host.audio.recognition.spotter import FRAME, Frame


def revised(*stretches):
    """Each stretch is a count of frames, their power, and the spotter's chances of speaking and of having ended."""
    lone, silence = LoneSpeech(), np.zeros(FRAME, np.float32)
    frames = (Frame(silence, *figures, age=3) for count, *figures in stretches for _ in range(count))
    return [lone.revise(frame, more_is_due=False) for frame in frames]


def test_a_call_goes_on_across_a_stretch_that_the_spotter_takes_for_talk():
    frames = revised((50, 1, 0, 0), (20, 1000, 0.9, 0), (30, 1000, 0.1, 0))
    assert min(frame.speaking for frame in frames[50:]) > 0.5


def test_an_end_that_the_spotter_puts_later_than_the_level_does_is_kept():
    frames = revised((50, 1, 0, 0), (20, 1000, 0.9, 0), (40, 1, 0.05, 0.9))
    assert min(frame.ended for frame in frames[70 + GAP :]) > 0.5
