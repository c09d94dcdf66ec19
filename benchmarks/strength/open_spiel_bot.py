"""OpenSpiel's MCTSBot on our rules, with the settings of OpenSpiel's own example.

It plays on the search's fast form of the rules, and not on the engine, to get as many simulations as it can.
"""

from time import process_time
from types import SimpleNamespace

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from companion.games.tutankhamun.bot.position import Position

GAME = SimpleNamespace(
    get_type=lambda: SimpleNamespace(
        reward_model=pyspiel.GameType.RewardModel.TERMINAL, dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL
    ),
    max_utility=lambda: 1.0,
)


class TwoPlayerState:
    def __init__(self, position):
        self.position = position

    def clone(self):
        return TwoPlayerState(self.position)

    def current_player(self):
        return self.position.to_act

    def legal_actions(self, player=None):
        return self.position.choices()

    def apply_action(self, action):
        self.position = self.position.after(int(action))

    def is_chance_node(self):
        return False

    def is_terminal(self):
        return bool(self.position.winners)

    def returns(self):
        winners = self.position.winners
        return [2 * (seat in winners) / len(winners) - 1 for seat in (0, 1)]


class TimedBot(MCTSBot):
    """MCTSBot counts simulations. This one runs them until its CPU time is up."""

    def __init__(self, seconds):
        chance = numpy.random.RandomState(0)
        super().__init__(GAME, 2, 10**9, RandomRolloutEvaluator(1, chance), random_state=chance)
        self.deadline = process_time() + seconds

    def mcts_search(self, state):
        try:
            return super().mcts_search(state)
        except TimeoutError:
            return self.root

    def _apply_tree_policy(self, root, state):
        self.root = root
        if root.children and process_time() >= self.deadline:
            raise TimeoutError
        return super()._apply_tree_policy(root, state)


def choose(position: Position, seconds: float) -> int:
    return TimedBot(seconds).step(TwoPlayerState(position))
