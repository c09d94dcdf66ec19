import pytest

from tests.support.plays import lay, moves
from tests.support.rigged import notice
from tests.support.served import until


def laid(table, path, players=("North", "South"), **options):
    """Tags by position, from 1; the pyramid card is number 0."""
    tags = table.stickers("tutankhamun", "pyramid", *path.split())
    table.new_game("tutankhamun", players, **options)
    assert table.tap(*tags[1:], tags[0])["asks"] == "move"
    return tags


def test_a_tap_that_makes_no_sense_changes_nothing(rigged):
    tags = laid(rigged, "8a 8a 8a 8a 8a")
    before = rigged.tap(tags[3], tags[1])
    (foreign,) = rigged.stickers("kobolde", "section")
    seq = rigged.state["seq"]
    wrong = {
        "04DEADBEEF0000": "unknown_tag",
        tags[2]: "behind_pawn",
        tags[3]: "tile_gone",
        foreign: "other_game",
        "08123456": "random_tag",
    }
    states = [rigged.tap(uid) for uid in wrong]
    assert list(map(notice, states)) == list(wrong.values())
    assert {(state["seq"], state["played"]) for state in states} == {(seq, before["played"])}
    assert len({state["notice"]["id"] for state in states}) == len(wrong)
    assert rigged.tap(tags[4])["notice"] is None


def test_the_same_tile_twice_counts_once(rigged):
    rigged.new_game("tutankhamun")
    (tag,) = rigged.stickers("tutankhamun", "8a")
    rigged.tap(tag)
    rigged.bench.tap(tag)
    state = rigged.tap()
    assert (state["played"], state["notice"]["tone"]) == (1, "refused")


def test_a_question_names_its_player_by_sound_and_holds_the_path(rigged):
    tags = laid(rigged, "6a 6a 8b coins 8a 6a 8a 8b")
    plain = rigged.sound_of(lambda: rigged.tap(tags[1]))
    rigged.tap(tags[2], tags[3])
    question = rigged.sound_of(lambda: rigged.tap(tags[4]))
    refused = rigged.sound_of(lambda: rigged.tap(tags[6]))
    assert (notice(rigged.state), rigged.state["asks"], rigged.state["to_act"]) == ("not_asked", "steal", 1)
    assert max(refused) < min(plain) and question != plain
    assert question[-1] == question[-2] != question[-3]  # two pips for the second player
    assert [notice(rigged.tap(tags[n])) for n in (2, 3)] == ["own_tile", "not_collected"]
    assert rigged.click("no")["asks"] == "move"


def test_a_stolen_tile_is_followed_by_its_tag(rigged):
    tags = laid(rigged, "8a 8a 8a 8a coins coins 8a", ("North", "South", "East"))
    rigged.tap(*tags[1:6], tags[4])  # South steals the second of North's two
    state = rigged.tap(tags[6], tags[4])  # East steals that same tile
    assert (state["scores"], state["kinds"][0]["held"]) == ([25, 25, 26], [1, 1, 2])


def test_only_the_asked_players_lid_answers(rigged):
    tags = laid(rigged, "lid lid 2a 2a 8a")
    assert rigged.tap(*tags[1:5])["to_act"] == 1
    assert notice(rigged.tap(tags[1])) == "not_asked"
    assert rigged.tap(tags[2], tags[1])["scores"] == [25, 25]


def test_a_path_laid_by_phone_asks_which_tile(rigged):
    six, eight, four = rigged.stickers("tutankhamun", "6a", "8a", "4a")
    rigged.new_game("tutankhamun", actions=lay("4a 8a 6a 8a 8b"))
    assert rigged.tap(six)["pawns"] == [3, 0]
    which = rigged.tap(eight)["prompt"]["which"]
    assert [action["to"] for action in which] == [2, 4]
    assert rigged.act(which[1])["prompt"] is None
    assert notice(rigged.tap(four)) == "none_ahead"


def test_a_tile_missed_while_laying_is_added_in_the_middle_of_the_game(rigged):
    tags = laid(rigged, "8a 8a 4a 4a 8a")
    (missed,) = rigged.stickers("tutankhamun", "6a")
    state = rigged.tap(tags[1], tags[4], missed)
    assert (notice(state), state["notice"]["params"]) == ("not_on_path", {"tile": "6a", "tag": missed})
    change = {"type": "insert", "at": 3, "action": {"type": "lay", "tile": "6a", "tag": missed}}
    preview = rigged.post("/api/corrections", {"seq": state["seq"], "change": change, "preview": True})
    assert (preview["state"]["pawns"], rigged.state["pawns"]) == ([1, 5], [1, 4])
    fixed = rigged.post("/api/corrections", {"seq": state["seq"], "change": change})["state"]
    assert (notice(fixed), fixed["can_revert"]) == ("corrected", True)
    assert rigged.restart().post("/api/corrections/revert", {"seq": fixed["seq"]})["path"] == state["path"]
    rigged.post("/api/corrections", {"seq": rigged.state["seq"], "change": change})
    state = rigged.tap(missed)
    assert (state["pawns"], state["can_revert"]) == ([3, 5], False)


def test_an_undo_says_what_to_put_back(rigged):
    tags = laid(rigged, "2a 2a 8a 8a 8a")
    assert rigged.tap(tags[1], tags[3], tags[4])["scores"] == [24, 26]
    assert [step["text"] for step in rigged.click("undo")["notice"]["params"]["steps"]] == [
        "Put the 8a back before the 8a, at the path's start.",
        "Put the 2a back before the 8a, at the path's start.",
        "Put the pawn of North back before the 2a, at the path's start.",
        "Give North one 2a back.",
        "The score of North is 26 again.",
    ]
    assert rigged.tap(tags[4])["scores"] == [24, 26]


def test_the_button_undoes_what_was_saved_together(rigged):
    state = rigged.new_game("tutankhamun", actions=lay("8a")[:1])
    rigged.post("/api/actions", {"seq": state["seq"], "actions": lay("6a 6a 6a")})
    assert rigged.restart().undo()["played"] == 4
    assert rigged.click("undo")["played"] == 1
    assert notice(rigged.click("undo", "undo")) == "nothing_to_undo"


def test_holding_no_ends_the_laying_for_a_box_with_a_tile_missing(rigged):
    rigged.new_game("tutankhamun")
    tags = rigged.stickers("tutankhamun", "2a", "8a")
    rigged.tap(*tags)
    rigged.hold("no", lambda state: state["asks"] == "move")
    assert rigged.tap(tags[0])["scores"] == [24, 26]


def test_quick_mode_clears_while_no_is_held(rigged):
    taken, cleared = rigged.stickers("tutankhamun", "2a", "2a")
    rigged.new_game("tutankhamun", mode="quick")
    rigged.tap(taken)
    rigged.bench.press("no")
    rigged.tap(cleared)
    rigged.bench.release("no")
    state = rigged.tap()
    assert (state["scores"], state["to_act"], state["notice"]) == ([24, 26], 1, None)


def test_the_game_goes_on_by_phone_while_the_reader_is_away(rigged):
    tags = laid(rigged, "8a 8a 8a 8a")
    rigged.bench.reader.silent = True
    state = rigged.wait(lambda state: state["parts"]["reader"])
    assert notice(state) == state["parts"]["reader"]["code"]
    rigged.act(*moves(1))
    rigged.bench.reader.silent = False
    assert notice(rigged.wait(lambda state: not state["parts"]["reader"])) == "reader_back"
    assert rigged.tap(tags[2])["pawns"] == [1, 2]


@pytest.mark.parametrize("undone", [False, True])
def test_a_person_carries_out_the_bots_move(rigged, undone):
    tags = laid(rigged, "8a 8b 8c 6a 6b 8a 8b 8c 6a 6b", bots=[None, "medium"])
    assert rigged.tap(tags[1])["bot"] is not None
    if undone:
        assert rigged.undo()["bot"] is None
        rigged.act(*moves(2))
    to = until(lambda: rigged.state["bot"]["action"])["to"]
    assert notice(rigged.tap(tags[9 if to == 10 else 10])) == "not_bots_move"
    assert rigged.tap(tags[to % 70])["pawns"] == [1 + undone, to]


def test_quick_mode_ends_without_a_phone_though_a_tile_is_missing(rigged):
    tile, card, mask = rigged.stickers("tutankhamun", "2a", "pyramid", "mask")
    rigged.new_game("tutankhamun", mode="quick")
    assert rigged.tap(tile, mask, card)["asks"] == "clear"
    assert rigged.tap(card)["asks"] == "mask"
    rigged.click("no")
    assert rigged.tap(card)["winners"] == [0]


def test_undos_in_a_row_say_all_that_is_to_be_put_back(bare):
    bare.new_game("tutankhamun", actions=lay("8a 6a 8a 6a") + moves(1, 2))
    bare.undo()
    steps = bare.undo()["notice"]["params"]["steps"]
    assert [step["params"]["position"] for step in steps if step["code"] == "back_tile"] == [2, 1]
    bare.act(*moves(3))
    assert [step["code"] for step in bare.undo()["notice"]["params"]["steps"]] == ["back_tile", "back_pawn"]
