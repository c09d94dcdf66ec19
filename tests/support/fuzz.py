"""Input that is nearly right, for Hypothesis."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from companion.games import GAMES

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck)
)

SHAPES = [
    (kind, shape)
    for game in GAMES.values()
    for rules in game.modes.values()
    for kind, shape in rules.ACTIONS.items()
]
WORDS = [
    "8a",
    "1a",
    "lid",
    "mask",
    "coins",
    "red",
    "green",
    "no",
    "undo",
    "quick",
    "laid",
    "04A1B2C3",
    "easy",
    *GAMES,
]
WORDS += [
    "kobolde/section",
    "kobolde/crystal/3",
    "tutankhamun/8a",
    "tutankhamun/pyramid",
    "North",
    "{x}",
    "\ud800",
    "\0",
]

plausible = st.one_of(
    st.integers(-1, 17), st.sampled_from(WORDS), st.booleans(), st.lists(st.integers(0, 4), max_size=3)
)
anything = st.recursive(
    st.one_of(plausible, st.none(), st.integers(), st.floats(), st.text(max_size=8)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)
values = st.one_of(plausible, plausible, anything)


def objects(names, **fixed):
    """Names that end in "?" come and go."""
    needed = {name: values for name in names if not name.endswith("?")}
    optional = {name[:-1]: values for name in names if name.endswith("?")}
    return st.fixed_dictionaries(needed | fixed, optional=optional)


actions = st.one_of([objects(shape, type=st.just(kind)) for kind, shape in SHAPES])
options = st.one_of(
    st.sampled_from([{}, {"mode": "quick"}]),
    st.dictionaries(
        st.sampled_from([name for game in GAMES.values() for name in game.defaults(2)]), values, max_size=2
    ),
)
sound_records = st.fixed_dictionaries(
    {"game": st.sampled_from(list(GAMES)), "players": st.just(["North", "South"]), "options": options},
    optional={"actions": st.lists(actions, max_size=3)},
)
records = st.one_of(sound_records, objects(["game", "players", "format?", "options?", "bots?", "actions?"]))
