import pytest

from host.language.readings import Unsure
from host.party.state.seats import Channel
from host.rules.meanings import Choice, NewNames
from tests.party.sitting import Sitting

FOUR = ("hello", "Tom", "Priya", "Mary Ann", "Jose", "that's everyone", "yes")


def names(table):
    return [seat.player for seat in table.evening.seats]


def test_a_table_is_set_up_by_voice_alone(tmp_path):
    table = Sitting(tmp_path, voice=True).say(*FOUR, "the tower", "light", "Priya", "you deal")
    assert names(table) == ["Tom", "Priya", "Mary Ann", "Jose"]
    assert [seat.player for seat in table.evening.seats if seat.points] == ["Priya"]
    assert (table.asked[1], table.evening.running.history.rules["stakes"]) == ("color", "light")


def test_with_game_players_and_cards_only_the_games_questions_are_asked(tmp_path):
    table = Sitting(tmp_path, "neighbor", "Tom,Priya,Jose", cards="phone", voice=True).play_on()
    assert {ask["question"] for ask in table.logged("ask")[:-1]} == {"keep_trade", "dealer_keep_draw"}


@pytest.mark.parametrize(("first", "second"), [("Tom", "Tom"), ("Jon", "John"), ("Tom", "Red"), ("Tom", "Jack")])
def test_a_name_that_could_be_mistaken_gets_a_nickname(tmp_path, first, second):
    table = Sitting(tmp_path).type(first, second)
    assert table.lines[-1] == "What nickname shall I use?"
    assert names(table.type("Marvin")) == [first, "Marvin"]


def test_names_are_kept_as_typed(tmp_path):
    typed = ["Siobhan", "Mary Ann", "José", "Zoë", "O'Neil", "Oluwaseun", "Дмитрий"]
    assert names(Sitting(tmp_path).type(", ".join(typed))) == typed


def test_a_name_that_is_too_long_is_refused_with_the_limit(tmp_path):
    table = Sitting(tmp_path).type("Ab" * 21)
    assert (names(table), "40" in table.heard) == ([], True)


def test_a_misheard_name_can_be_spelled_and_is_then_known_by_its_sound(tmp_path):
    table = Sitting(tmp_path, voice=True).say("hello", "Neve", "no", "N I A M H")
    assert (names(table), table.evening.seats[0].name.heard) == (["Niamh"], ("neve",))


def test_a_wrong_name_is_fixed_at_the_read_back_by_seat_number(tmp_path):
    table = Sitting(tmp_path, voice=True).say(*FOUR[:-1], "no", "seat two", "Sheila", "yes")
    assert (names(table)[1], table.asked[1]) == ("Sheila", "game")


def test_undo_goes_back_a_question(tmp_path):
    table = Sitting(tmp_path).type("Tom, Priya", "yes", "tower", "undo")
    assert table.asked[1] == "game"


def test_the_earpiece_is_one_that_its_wearer_alone_heard(tmp_path):
    table = Sitting(tmp_path, voice=True).say(*FOUR, "screw your neighbor", "classic", "nobody")
    table.say("the screen, but Priya has the earpiece", "ready", "yes", "yes", "yes", "no")
    assert table.audio.earpiece == "earbud"
    assert table.audio.whispered[:2] == ["The test word is pineapple."] * 2
    assert table.evening.users_of(Channel.EARPIECE) == ["Priya"]


def test_with_no_private_earpiece_the_table_picks_again(tmp_path):
    table = Sitting(tmp_path, "neighbor", "Tom,Priya", voice=True)
    table.audio.outputs = []
    assert table.say("earpiece").asked[1] == "card_channel"


def test_phones_that_cannot_be_served_are_explained(tmp_path):
    table = Sitting(tmp_path, "neighbor", "Tom,Priya", voice=True)
    table.phones.failure = "This computer is on no network."
    assert table.say("phones").lines[-2] == table.phones.failure


def test_the_next_evening_offers_the_same_table_with_a_fresh_tally(tmp_path):
    Sitting(tmp_path, "tower", "Tom,Priya", rules={"stakes": "light"}).play_on().type("goodnight").stop()
    table = Sitting(tmp_path)
    assert table.asked[1] == "same_table"
    table.type("yes", "tower", "nobody")
    assert (names(table), table.tally, table.evening.totals.rules) == (["Tom", "Priya"], {}, {"stakes": "light"})


def test_after_a_game_come_the_tally_awards_and_the_other_game(tmp_path):
    table = Sitting(tmp_path, "tower", "Tom,Priya,Jose", cards="open", voice=True).play_on()
    assert "Luckiest" in table.heard
    assert table.logged("end")[0]["tally"] == table.evening.tally
    assert table.say("the other game").asked[1] == "keep_trade"
    assert table.play_on().say("goodnight", "yes").party.finished


@pytest.mark.parametrize("players", ["Tom, Priya and Jose", "Tom; Priya, and Jose", "Tom & Priya,Jose,"])
def test_a_list_of_players_can_be_written_as_people_write_it(tmp_path, players):
    assert names(Sitting(tmp_path, "tower", players)) == ["Tom", "Priya", "Jose"]


@pytest.mark.parametrize(
    ("players", "said"), [("Tom,Jon,John", "John"), ("Tom,Sean,Shawn", "Sean"), ("Tom,Al,nobody", "nobody")]
)
def test_with_doubtful_names_the_game_starts_and_each_doubtful_use_is_asked_about(tmp_path, players, said):
    table = Sitting(tmp_path, "tower", players, deck="5H", voice=True)
    assert "I'll ask" in table.heard
    assert "seat 3 for" in table.say("red", "stop", said).lines[-2]
    assert table.say("seat three").tally == {names(table)[2]: 2}


def test_a_player_called_nobody_can_lose(tmp_path):
    table = Sitting(tmp_path, "neighbor", "nobody,Tom", cards="real", rules={"lives": "2"})
    assert table.type("no one", "keep", "keep", "nobody").tally == {"nobody": 3}


def test_names_that_look_like_cards_are_read_back_as_names(tmp_path):
    assert "JD and KC." in Sitting(tmp_path).type("Tom, JD, KC", "yes", "tower", "light", "JD and KC").lines


def test_an_unsure_name_is_checked_in_plain_words(tmp_path):
    assert Sitting(tmp_path, voice=True).say("hello", Unsure(NewNames(("Alia",)))).lines[-1] == "Was that Alia?"


def test_a_doubtful_hello_passes_the_sound_check(tmp_path):
    assert "Loud and clear." in Sitting(tmp_path, voice=True).say(Unsure(Choice("ready"))).heard
