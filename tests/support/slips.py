"""True games, what people enter of them when they make one slip, and how they put it right."""

import random
from collections import Counter
from typing import NamedTuple

from companion.engine import Illegal, Record
from companion.games import replay
from companion.games.tutankhamun.tiles import ON_PATH, VALUES
from tests.support.plays import COLOURS, board, game, points, step


class Slip(NamedTuple):
    name: str
    actions: list
    """What the players try to enter, each with the question that it answered in truth."""
    mend: dict
    first: int
    """How many actions come before it."""


def true_game(name, mode, chance):
    if name == "tutankhamun":
        options = {"must_steal": chance.random() < 0.3, "start_score": 16}
        match = game(name, players=chance.randint(2, 4), mode=mode, **options)
        choose = chance.choice((_takes, _scorings)) if mode == "quick" else _takes
        if mode == "laid":
            tiles, tagged = chance.sample(_box(), 69), chance.random() < 0.5
            tags = [{"tag": f"04AA00{n:02X}"} if tagged else {} for n in range(69)]
            match = match.play(
                *({"type": "lay", "tile": t} | tag for t, tag in zip(tiles, tags, strict=True))
            )
    elif name == "scorepad":
        options = {"rounds": chance.randint(3, 6), "lowest_wins": chance.random() < 0.5}
        match, choose = game(name, players=chance.randint(2, 5), mode=mode, **options), _points
    else:
        options = {
            "crystals_to_win": 3,
            "lenient": chance.random() < 0.3,
            "quarter_turn": chance.random() < 0.5,
        }
        match, choose = game(name, players=chance.randint(2, 3), mode=mode, **options), _steps
        if mode == "laid":
            crystals = chance.sample(range(1, 17), 16)
            match = match.play(
                *({"type": "lay", "crystal": n, "goblin": chance.choice(COLOURS)} for n in crystals)
            )
    while not match.state.over:
        match = match.play(choose(match.state, chance))
    return match


def _box():
    return [kind for kind, count in ON_PATH.items() for _ in range(count)]


def _takes(state, chance):
    legal = state.legal()
    if state.asks == "take":
        return chance.choice([each for each in legal if each["type"] in ("take", "pyramid")])
    if state.asks == "move":
        special = [each for each in legal[:5] if each["to"] < 70 and state.kind_at(each["to"]) not in VALUES]
        return chance.choice(special or legal[:3])
    return chance.choice(legal)


def _scorings(state, chance):
    action = chance.choice(
        [each for each in state.legal() if each["type"] in ("score", "theft")] or state.legal()
    )
    if action["type"] != "score":
        return action
    holders = chance.choices(state.seats, k=VALUES[action["tile"]])
    return action | {"held": [holders.count(seat) for seat in state.seats]}


def _points(state, chance):
    blanks = [seat for seat, cell in enumerate(state.rows[-1]) if cell is None]
    return points(len(state.rows), chance.choice(blanks), chance.randint(-20, 60))


def _steps(state, chance):
    """Players who mostly head for their lucky crystals, and guess well."""
    legal = state.legal()
    if state.asks != "step":
        return chance.choice(legal)
    if (finds := [each for each in legal if each["type"] == "find"]) and chance.random() < 0.4:
        return chance.choice(finds)
    goal, ways = state.goal(state.actor), state.next_sections()
    to = goal if goal in ways and chance.random() < 0.5 else chance.choice(ways)
    known = state.goblins[to - 1]
    goblin = known or chance.choice(COLOURS)
    guess = chance.choice((goblin, chance.choice(COLOURS)))
    return step(to, guess, goblin if state.options["mode"] == "tray" else None)


def a_slip(truth, chance):
    states = list(truth.states())
    told = [
        (action, state.question() if state.asks in state.FOLLOW_UPS else None)
        for action, state in zip(truth.record.actions, states, strict=False)
    ]
    laid = sum(state.laying for state in states)
    if laid and chance.random() < 0.35:
        return _while_laying(told, laid, chance)
    # A slip matters most where a question hangs on it.
    eventful = [at for at in range(laid, len(told) - 1) if told[at + 1][1]]
    at = chance.choice(eventful if eventful and chance.random() < 0.5 else range(laid, len(told)))
    (action, question), state = told[at], states[at]
    others = [each for each in state.legal() if not each.items() <= action.items()]
    kind = chance.choice(["mistaken"] * bool(others) + ["forgotten", "extra"] * (not question) or ["none"])
    if kind == "none":
        return a_slip(truth, chance)
    if kind == "forgotten":
        end = next((later for later in range(at + 1, len(told)) if not told[later][1]), len(told))
        return Slip(kind, told[:at] + told[end:], {"type": "insert", "at": at + 1, "action": action}, at)
    wrong = (chance.choice(others[:6] or state.legal()), question)
    if kind == "extra":
        return Slip(kind, [*told[:at], wrong, *told[at:]], {"type": "remove", "at": at + 1}, at)
    mend = {"type": "replace", "at": at + 1, "action": action}
    return Slip(kind, [*told[:at], wrong, *told[at + 1 :]], mend, at)


def _while_laying(told, laid, chance):
    lays, rest = [action for action, _ in told[:laid]], told[laid:]
    one, other = sorted(chance.sample(range(min(laid, 20)), 2))
    swap, places = {"type": "swap", "at": one + 1, "with": other + 1}, {}
    if "crystal" in lays[0]:
        name, mend, crystals = "crystals mixed up", swap, (lays[other]["crystal"], lays[one]["crystal"])
        lays[one], lays[other] = lays[one] | {"crystal": crystals[0]}, lays[other] | {"crystal": crystals[1]}
    elif chance.random() < 0.6:
        name, mend, lays[one], lays[other] = "tiles mixed up", swap, lays[other], lays[one]
        # A tile is taken by its tag or its picture, or else by its place.
        if lays[one] != lays[other] and chance.random() < 0.7:
            name, places = "mixed up and taken by picture", {one + 1: other + 1, other + 1: one + 1}
    else:
        name, mend = "tile missed", {"type": "insert", "at": one + 1, "action": lays.pop(one)}
        places = {one + 1: -1} | {place: place - 1 for place in range(one + 2, laid + 1)}
        lays.append({"type": "start"})
    rest = [(a | {"to": places.get(a["to"], a["to"])} if "to" in a else a, asked) for a, asked in rest]
    return Slip(name, [*((lay, None) for lay in lays), *rest], mend, laid)


def entered(truth, slip, patience):
    """The game as far as it is entered: until the table refuses something, or somebody notices."""
    match = truth.with_actions(action for action, _ in slip.actions[: slip.first])
    todo = slip.actions[slip.first :]
    for _ in range(patience):
        answers = []
        while todo and todo[0][1]:
            answers.append(todo.pop(0))
        try:
            while (state := match.state).asks in state.FOLLOW_UPS:
                match = match.play(_answer(state, answers))
            if not todo:
                break
            match = match.play(todo.pop(0)[0])
        except Illegal:
            break
    return match


def _answer(state, answers):
    """People answer what they are asked. If that names the wrong player, the right one may still tap."""
    own = [each for each in answers if each[1] == state.question()]
    tapped = [each for each in answers if each[0]["type"] != "pass" and each[0] in state.legal()]
    if fitting := own or tapped:
        answers.remove(fitting[0])
        return fitting[0][0]
    return {"type": "pass"}


def mend(table, change, answer):
    """Gives each question its `answer`. Returns how many there were, and the last reply."""
    secret, answers = table.request("GET", "/api/record").status == 403, []

    def send(**flags):
        body = {"seq": table.state["seq"], "change": change, "answers": answers, **flags}
        return table.post("/api/corrections", body)

    while questions := (reply := send(preview=not secret, instead=secret and bool(answers)))["questions"]:
        at = questions[0]["at"]
        assert at not in [answer["at"] for answer in answers]
        answers.append({"at": at, "action": answer(questions[0])})
    assert not any("question" in message["params"] for message in reply["assumed"])
    if not secret:
        send()
    return len(answers), reply


def slip_and_mend(table, name, mode, seed):
    chance = random.Random(f"{name}/{mode}/{seed}")
    truth = true_game(name, mode, chance)
    slip, actions = a_slip(truth, chance), list(truth.record.actions)
    table.post("/api/games", entered(truth, slip, patience=chance.randint(2, 30)).record.json())
    asked, _ = mend(table, slip.mend, lambda question: actions[question["at"] - 1])
    rest = actions[table.state["played"] :]
    for batch in [[action] for action in rest] if name == "kobolde" else [rest] * bool(rest):
        table.post("/api/actions", {"seq": table.state["seq"], "actions": batch})
    assert table.get("/api/record") == truth.record.json(), (seed, slip.name)
    assert table.state.items() >= truth.view().items(), (seed, slip.name)
    return Counter({slip.name: 1, "asked": asked})


class RealBoard:
    """Kobolde's pieces, in the hands of children who do just what the table says."""

    def __init__(self, chance):
        self.goblins, self.tokens, self.finds = chance.choices(COLOURS, k=16), set(), set()
        self.steps = []
        """Who made each step, and what the pendulum showed."""

    def turn(self, section, clockwise):
        at = COLOURS.index(self.goblins[section - 1])
        self.goblins[section - 1] = COLOURS[(at + (1 if clockwise else -1)) % 4]

    def play(self, match, action):
        if action["type"] == "step":
            self.steps.append((match.state.to_act, self.goblins[action["to"] - 1]))
        elif action["type"] == "turn":
            self.turn(action["section"], action["clockwise"])
        elif action["type"] == "draw":
            self.tokens.add(action["token"])
        match = match.play(action)
        self.finds = {crystal for finds in match.state.found for crystal in finds}
        return match

    def obey(self, told):
        for code, params in ((each["code"], each["params"]) for each in told):
            if code == "back_turn":
                self.turn(params["section"], params["sense"]["code"] == "clockwise")
            elif code == "back_token":
                self.tokens.remove(params["crystal"])
            elif code == "back_crystal":
                self.finds.remove(params["crystal"])


def _with_its_secrets(table, real):
    """The game as it stands. Only its end gives the record away, so it is played on by the real board."""
    played, view = table.state["played"], table.state
    while not view["over"]:
        if view["asks"] == "step":
            to = view["crystals"].index(view["tokens"][view["to_act"]]) + 1
            view = table.act(step(to, real.goblins[to - 1]))
            assert view["events"][0]["code"] == "right"
        else:
            view = table.act(table.get(f"/api/log/{view['played'] + 1}/choices")["choices"][-1]["action"])
    return replay(Record.from_json(table.get("/api/record"))).state_after(played)


def late_swap(table, seed):
    """Two lucky crystals were mixed up, and the children have long played by the table's mistake."""
    chance = random.Random(f"late swap/{seed}")
    real = RealBoard(chance)
    match = game("kobolde", board(real.goblins), chance.randint(2, 3), quarter_turn=True, crystals_to_win=5)
    for _ in range(chance.randint(8, 60)):
        match = match if match.state.over else real.play(match, _steps(match.state, chance))
    one = chance.choice(sorted(real.finds or real.tokens))
    swap = {"type": "swap", "at": one, "with": chance.choice([n for n in range(1, 17) if n != one])}
    table.post("/api/games", match.record.json())

    def answer(question):
        """A token that is due is drawn now, and a quarter turn that nobody made stays unmade."""
        choices = [choice["action"] for choice in question["choices"]]
        if question["ask"]["code"] == "ask_which_piece":  # these children touch the sections
            return choices[0]
        return next((each for each in choices if each.get("token", 0) not in {0, *real.tokens}), choices[-1])

    asked, reply = mend(table, swap, answer)
    real.obey(reply["changes"])
    state = _with_its_secrets(table, real)
    steps = [(each.seat, each.shown) for each in state.history if hasattr(each, "shown")]
    pairs = list(zip(real.steps, steps, strict=not state.over))
    assert all(was[1] == now[1] for was, now in pairs), (seed, "a verdict has changed")
    given = Counter((state.players[was[0]], state.players[now[0]]) for was, now in pairs if was[0] != now[0])
    told = [each["params"] for each in reply["changes"] if each["code"] == "change_moves"]
    assert {(each["other"], each["player"]): each["n"] for each in told} == given, seed
    if not state.over:
        assert list(state.goblins) == real.goblins, seed
        assert all(map(state.is_found, real.finds)) and all(map(state.is_drawn, real.tokens)), seed
    codes = {each["code"] for each in reply["changes"]}
    turned = "back_turn" in codes
    return +Counter({"late swap": 1, "asked": asked, "turned back": turned, "given to another": bool(given)})
