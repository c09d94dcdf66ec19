"""From readings to the order of a row, and to doubt."""

import random
from string import ascii_lowercase

import pytest

from companion.sensors.reader.order import MOST_STEPS, Order, Senseless
from companion.sensors.reader.strokes import Link

ROW = ascii_lowercase[:20]


def read(readings):
    """A letter is a piece, a space lifts the wand, and a dot is a silence."""
    order, link = Order(), Link.LIFT
    for letter in readings:
        if letter.isalpha():
            order.add(letter, link)
            order.mend()
        link = {" ": Link.LIFT, ".": Link.HOLE}.get(letter, Link.GLIDE)
    return order


@pytest.mark.parametrize(
    "readings",
    [
        ROW,
        "abc.d.e.f.ghij j j.k.lmnopqrs.t",
        "babcdefghijklmnopqrstsr",
        "abcdefgfedefghijklmnopqrst",
        "abcdefghij jklmnopqrst",
        "abcdefghij tsrqponmlkji",
        "bcdefghijklmnopqrst abc",
        "abcdefghijlmnopqrst jkl",
        "abcdefghijlmnopqrst j k l",
        "abcdefghijlmnopqrst tsrqponmlkjih",
        "abcdefghijlkjklmnopqrst",
        "abcdefghinopqrst hijklmno",
        "abcdefghij.lmnopqrst abcdefghi.klmnopqrst",
        "k abcdefghijklmnopqrst",
        "abcdefghijlmnopqrst " * 9 + "j k l",
    ],
)
def test_what_is_sure(readings):
    order = read(readings)
    assert (order.doubts(), "".join(order.row)) == ([], ROW)


@pytest.mark.parametrize(
    "readings",
    [
        "abcdefghijlmnopqrst abcdefghiklmnopqrst",
        "abcdefghijlklmnopqrst",
        "abcdefghij klmnopqrst",
        "abcdefghij tsrqponmlk abcdefghij tsrqponmlk",
        "abcde jihgf klmno tsrqp",
        "abcdefghijklmnopqrtsr",
        "abcdefghijklmnopqr.ts",
        "bcdefghijklmnopqrst a",
        "defghijklmnopqrst abc",
        "abcdefghijlmnopqrst k qrst k",
        "abcdefghijlmnopqrst kl",
        "k abcdefghijlmnopqrst",
    ],
)
def test_what_is_in_doubt_until_the_next_pass(readings):
    assert read(readings).doubts()
    order = read(f"{readings} {ROW}")
    assert (order.doubts(), "".join(order.row)) == ([], ROW)


@pytest.mark.slow
def test_passes_that_miss_many_pieces_are_never_sure_and_wrong():
    chance, sure = random.Random(1), 0
    for _ in range(60):
        passes = [[piece for piece in ROW if chance.random() > 0.15] for _ in range(3)]
        order = read(
            " ".join("".join(each[:: chance.choice((1, -1)) if n else 1]) for n, each in enumerate(passes))
        )
        if len(order.row) == len(ROW) and not order.doubts():
            assert "".join(order.row) == ROW
            sure += 1
    assert sure > 25


def test_a_hand_that_cuts_a_bend_makes_no_wrong_order_sure():
    order = read("abcdefghijkl.hlmnopqrst abcdefghij.kli.l mnopqrst")
    assert order.doubts() or "".join(order.row) == ROW


def test_a_piece_that_has_been_moved_is_in_doubt_however_often_it_was_read_before():
    assert read(f"{ROW} {ROW} abdefghijklmnocpqrst").doubts()


@pytest.mark.parametrize("stretch", [3, 20])
def test_stirred_pieces_are_given_up(stretch):
    chance, row = random.Random(1), [chr(ord("ぁ") + number) for number in range(60)]
    passes = [
        "".join(
            each for at in range(0, 60, stretch) for each in chance.sample(row[at : at + stretch], stretch)
        )
        for _ in range(4)
    ]
    with pytest.raises(Senseless):
        read(" ".join(passes)).doubts()


def test_playing_with_the_wand_fills_no_memory():
    order = read(ROW + "st" * MOST_STEPS)
    assert (len(order.steps) <= MOST_STEPS, order.doubts(), "".join(order.row)) == (True, [], ROW)
