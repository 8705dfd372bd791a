import pytest

from host.language.grammar.tables import table_in
from host.language.names.checking import clash
from host.language.names.first_names import first_names
from host.language.names.letters import chances_by_letters
from host.language.names.matching import listed_for
from host.language.names.phrases import name_spans
from host.language.names.tries import Tries
from host.language.names.weighing import chances_by_sound
from host.language.readings import Name
from host.rules.meanings import NewNames


@pytest.mark.parametrize(
    ("found", "name"),
    [
        ({"Shivon": -1, "she won": -2}, "Siobhan"),
        ({"page": -0.1, "Paige": -4}, "Paige"),
        ({"shao ming": -1, "shall ming": -2}, "Xiao Ming"),
        ({"Xiaoming": -1, "Naomi": -6}, "Xiao Ming"),
        ({"big mic": -1, "big might": -2}, "Big Mike"),
        ({"Dorvanna": -0.1, "Donna": -14}, "Dorvanna"),
    ],
)
def test_what_was_written_is_weighed_against_the_list(found, name):
    assert next(iter(chances_by_sound(found))) == name


def test_spellings_of_one_sound_do_not_make_each_other_doubtful():
    assert chances_by_sound({"Sarah": -0.7, "Sara": -0.7})["Sarah"] > 0.8


@pytest.mark.parametrize(
    ("found", "name"),
    [
        ({"hamca": -1, "hamza": -3}, "Hamza"),
        ({"thom": -1, "tom": -12}, "Thom"),
        ({"osvarik": 0, "osvarig": -4}, "Osvarik"),
        ({"guadlup": -1}, "Guadalupe"),
        ({"dorvanna": -1, "dorvnna": -0.5}, "Dorvanna"),
    ],
)
def test_a_letter_is_mended_only_where_the_sound_leaves_room(found, name):
    assert next(iter(chances_by_letters(found))) == name


@pytest.mark.parametrize(("said", "name"), [("Keeva", "Caoimhe"), ("Jess", "Jess"), ("Dorvanna", "Dorvanna")])
def test_one_text_becomes_the_listed_name_with_its_sound(said, name):
    assert listed_for(said) == name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hi, my name is a sheen.", ["a sheen"]),
        ("Tom, me, for hard and jiho", ["Tom", "for hard", "jiho"]),
        ("No, you forgot big might, after Sam.", ["big might"]),
    ],
)
def test_the_places_of_names_are_found_whatever_was_written_there(text, words):
    assert [text[start:end] for start, end in name_spans(text)] == words


def after_turning_down(heard, letters):
    tries = Tries().add(NewNames((next(iter(heard)),), chances=(heard,), heard=("",)))
    tries.turn_down()
    return tries.add(NewNames((next(iter(letters)),), spelled=True, chances=(letters,))).name.spelling


def test_only_plain_letters_bring_back_a_name_that_was_turned_down():
    assert after_turning_down({"Tim": 0.9}, {"Tim": 0.8, "Kim": 0.2}) == "Kim"
    assert after_turning_down({"Tim": 0.9}, {"Tim": 0.9999, "Kim": 0.0001}) == "Tim"


def test_close_letters_are_decided_by_how_the_name_had_sounded():
    assert after_turning_down({"Ramon": 0.6, "Roman": 0.4}, {"Ronan": 0.7, "Roman": 0.3}) == "Roman"


def test_no_name_is_listed_twice():
    assert len(first_names()) == len(" ".join(table_in("common/first_names")["names"].values()).split())


def test_the_spare_names_can_all_sit_at_one_table():
    names = list(map(Name, table_in("common/names")["spare_names"]))
    assert [name for place, name in enumerate(names) if clash(name, names[:place])] == []
