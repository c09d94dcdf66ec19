"""One human slip in a true game, mended through the routes: the game must end as it really did."""

import random
from collections import Counter

import pytest

from tests.plays import MODES
from tests.slips import a_slip, entered, true_game

SEEDS = (*range(11), 45)  # in the last, a lid is tapped while the wrong player is asked


def mend(table, change, truth):
    """Answers each question as it really was. Returns how many there were."""
    secret, answers = table.request("GET", "/api/record").status == 403, []

    def send(**flags):
        body = {"seq": table.state["seq"], "change": change, "answers": answers, **flags}
        return table.post("/api/corrections", body)

    while questions := (reply := send(preview=not secret, instead=secret and bool(answers)))["questions"]:
        at = questions[0]["at"]
        assert at not in [answer["at"] for answer in answers]
        answers.append({"at": at, "action": truth[at - 1]})
    assert not any("question" in message["params"] for message in reply["assumed"])
    if not secret:
        send()
    return len(answers)


def slip_and_mend(table, name, mode, seed):
    chance = random.Random(f"{name}/{mode}/{seed}")
    truth = true_game(name, mode, chance)
    slip, actions = a_slip(truth, chance), list(truth.record.actions)
    table.post("/api/games", entered(truth, slip, patience=chance.randint(2, 30)).record.json())
    asked = mend(table, slip.mend, actions)
    rest = actions[table.state["played"] :]
    for batch in [[action] for action in rest] if name == "kobolde" else [rest] * bool(rest):
        table.post("/api/actions", {"seq": table.state["seq"], "actions": batch})
    assert table.get("/api/record") == truth.record.json(), (seed, slip.name)
    assert table.state.items() >= truth.view().items(), (seed, slip.name)
    return Counter({slip.name: 1, "asked": asked})


@pytest.mark.parametrize(("name", "mode"), MODES)
@pytest.mark.slow
def test_a_mended_game_ends_like_the_true_one(bare, name, mode):
    met = sum((slip_and_mend(bare, name, mode, seed) for seed in SEEDS), Counter())
    assert met.keys() >= {"forgotten", "mistaken", "extra"} | ({"asked"} if mode == "laid" else set())
