import pickle
from pathlib import Path

import numpy
import pytest

from mopsus import InputError, Term, Text, parse


@pytest.mark.parametrize(
    ("value", "source"),
    [
        (3, "3"),
        (-0.1, "-0.1"),
        (True, "true"),
        ("tea", "tea"),
        (Text("tea"), '"tea"'),
        (Text('Say "hi"\n'), r'"Say \"hi\"\n"'),
        ([1, ["a", False]], "[1,[a,false]]"),
        (Term("at", 1, "home"), "at(1,home)"),
        (Term("~wet"), "~wet"),
    ],
)
def test_values_go_there_and_back(value, source):
    term = Term("f", value)
    assert term == parse(f"f({source})") == pickle.loads(pickle.dumps(term))
    assert (term.args[0], type(term.args[0])) == (value, type(value))


@pytest.mark.parametrize(
    ("value", "source"),
    [
        ("Two words", '"Two words"'),
        (2.0, "2"),
        ((1, 2), "[1,2]"),
        (range(2), "[0,1]"),
        ({"a": 1}, "[[a,1]]"),
        (Path("hall"), '"hall"'),
        (numpy.array([[1.5], [2]]), "[[1.5],[2]]"),
        (numpy.bool_(True), "true"),
    ],
)
def test_other_values_become_the_nearest_term(value, source):
    assert str(Term("f", value)) == f"f({source})"


def test_a_term_is_taken_apart():
    term = parse("at(1, Where)[seen]")
    match term:
        case Term("at", (x, place)):
            assert (x, place.functor, place.is_ground) == (1, None, False)
        case _:
            pytest.fail("it did not match")
    assert term.annotations == ("seen",)
    assert len({Term("at", 1), parse("at(1)")}) == 1


def test_what_is_no_term_is_refused():
    circle = []
    circle.append(circle)
    for value, kind in [(None, TypeError), ({1}, TypeError), (2**53 + 1, ValueError), (circle, ValueError)]:
        with pytest.raises(kind):
            Term("f", value)
    with pytest.raises(InputError):
        parse("f(")
