"""What turn-taking does with whose voice it was, and with speech that meant nothing."""

import pytest

from host.language.readings import Answer, Command, Nothing, Unsure, Verdict
from host.party.messages import Heard, Onset
from host.party.turns.turn_taking import Trigger
from host.rules.meanings import Choice
from tests.party.sitting import Sitting

RED, BLACK = Choice("red"), Choice("black")


@pytest.fixture
def table(tmp_path):
    return Sitting(tmp_path, "tower", "Tom,Priya,Jose", deck="5H 6S 7S 8S", voice=True)


def hear(table, reading, **voice):
    turn = table.audio.listening[0]
    return table.post(Onset(turn)).send(Heard(turn, reading, **voice))


def test_the_ears_are_told_when_a_question_ends_but_not_a_read_back(table):
    assert table.audio.questions_ended == 1
    assert table.hear("red").audio.questions_ended == 1


def test_an_answer_in_another_voice_is_never_final_by_itself(table):
    hear(table, Unsure(RED), other_voice=True)
    assert table.lines[-1] == "Tom, was that you? Red?"
    assert table.wait(30).wait(30).answers == []


@pytest.mark.parametrize("reply", [Verdict(agrees=True), Unsure(RED)], ids=["yes", "again"])
def test_nobody_is_locked_out(table, reply):
    hear(table, Unsure(RED), other_voice=True)
    assert hear(table, reply, other_voice=True, speaker="Priya").answers == ["red"]


def test_a_no_to_a_double_that_is_said_again_and_again_goes_through(table):
    table.say("red")
    hear(table, Unsure(Choice("stop")), other_voice=True)
    hear(table, Verdict(agrees=False), other_voice=True)
    assert table.answers == ["red"]
    assert hear(table, Unsure(Choice("stop")), other_voice=True).wait(1).answers == ["red", "stop"]


def test_an_answer_that_the_player_has_disowned_is_checked_again(table):
    hear(table, Unsure(RED), other_voice=True)
    hear(table, Verdict(agrees=False))
    assert hear(table, Unsure(RED), other_voice=True).wait(1).answers == []


def test_the_player_can_overrule_whoever_called_out(table):
    assert hear(table, Unsure(RED), other_voice=True).say("black").answers == ["black"]


def test_a_neighbor_cannot_change_an_answer_that_is_being_read_back(table):
    hear(table.hear("red"), Unsure(BLACK), other_voice=True, speaker="Priya")
    assert table.wait(1).answers == ["red"]


def test_a_correction_in_a_doubted_voice_is_checked(table):
    hear(table.hear("red"), Unsure(BLACK), other_voice=True).wait(1)
    assert table.say("yes").answers == ["black"]


def test_a_voice_is_learned_from_the_answer_that_stood_and_not_from_its_echo(table):
    hear(table, Unsure(BLACK), other_voice=True)
    turn = table.audio.listening[0]
    table.hear("red").say("red")
    assert table.audio.learned == []
    assert table.say("stop").audio.learned == [("Tom", turn)]


def test_an_answer_that_is_taken_back_or_typed_teaches_nothing(table):
    table.say("red", "undo", "yes").type("black", "stop", "red")
    assert table.answers[-3:] == ["black", "stop", "red"]
    assert table.audio.learned == []


def test_a_name_that_is_said_by_itself_teaches_that_voice(tmp_path):
    table = Sitting(tmp_path, voice=True).say("hello", "I'm Tom", "Priya and Jose", "yes")
    assert [player for player, _ in table.audio.learned] == ["Tom"]


def test_a_known_voice_need_not_say_who_is_leaving(table):
    hear(table, Command("leave", mine=True), speaker="Jose")
    assert table.asked[1] == "confirm_command"
    assert [seat.player for seat in table.say("yes").evening.playing] == ["Tom", "Priya"]


def test_an_unknown_voice_is_asked_who(table):
    assert hear(table, Command("leave", mine=True)).asked[1] == "who"


@pytest.mark.parametrize(
    ("command", "line", "policed"),
    [
        (Command("relay", "Priya", mine=True), "Priya can answer for Jose.", {"Jose": False}),
        (Command("relay", "Priya", "Tom"), "Priya can answer for Tom.", {"Tom": False}),
        (Command("relay", value="Tom"), "Anyone can answer for Tom.", {"Tom": False}),
        (Command("relay", "Tom", "Tom"), "I'll listen for Tom's own voice.", {"Tom": True}),
    ],
)
def test_a_player_can_hand_over(table, command, line, policed):
    hear(table, command, speaker="Jose")
    assert (table.lines[-2], table.audio.policed, table.asked) == (line, policed, ("Tom", "color"))


def test_a_hand_over_in_an_unknown_voice_asks_for_whom(table):
    assert hear(table, Command("relay", "Priya", mine=True)).say("Jose").audio.policed == {"Jose": False}


def test_plain_speech_that_meant_nothing_is_asked_for_again_at_once_but_only_twice(table):
    before = len(table.lines)
    for _ in range(4):
        hear(table, Nothing(), plain=True)
    assert ["once more" in line.lower() for line in table.lines[before:]] == [True, True]
    assert table.say("red").answers == ["red"]


def test_a_missed_reply_to_a_check_keeps_the_check_open(table):
    assert hear(table.say(Unsure(RED)), Nothing(), plain=True).say("yes").answers == ["red"]


def test_a_missed_name_always_gets_a_reply(tmp_path):
    table = Sitting(tmp_path, voice=True).say("hello")
    before = len(table.lines)
    for _ in range(4):
        hear(table, Nothing(), plain=True)
    assert len(table.lines) == before + 4


def test_speech_that_was_not_for_the_host_gets_no_reply(table, tmp_path):
    waking = Sitting(tmp_path / "other", "tower", "Tom,Priya", voice=True, trigger=Trigger.DEALER)
    for sitting, voice in ((table, {"other_voice": True}), (waking, {})):
        before = sitting.lines
        assert hear(sitting, Nothing(), plain=True, **voice).lines == before
    before = table.say("wait").lines
    assert hear(table, Nothing(), plain=True).lines == before


def test_laughing_at_a_read_back_does_not_hold_it(table):
    assert hear(table.hear("red"), Nothing(), plain=True).wait(1).answers == ["red"]


def test_a_double_taken_by_mistake_is_called_off_at_the_guess(table):
    table.say("red", Answer(Choice("double")))
    assert table.asked == ("Tom", "color")
    assert table.say("I didn't say double").asked[1].startswith("give_sips:Tom")
