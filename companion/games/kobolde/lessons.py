"""The rules of Schatz der Kobolde for beginners."""

from companion.engine import Counted, Message
from companion.games.kobolde.finds import Finds

SET_UP = Message(
    "rule_board",
    "Shuffle the path sections into the board, with a lucky crystal beside each. "
    "Put the magic crystal in the centre, and never twist it. Shuffle the tokens, face down.",
)
DRAWING = Message("rule_tokens", "Each player turns up a token.")
STEPPING = Message(
    "rule_step",
    "Each section hides one of four goblins. Guess its colour, and move the magic crystal "
    "one step along a path. Its pendulum shows the answer.",
)
RIGHT = Message("rule_right", "After a right guess, you guess and move again.")
WRONG = Message(
    "rule_wrong", "A wrong guess ends your turn, and the magic crystal stays there. Remember that goblin!"
)
LUCKY = Message("rule_lucky", "If your turn begins at your lucky crystal, it is yours with no guess.")
FOUND = Message("rule_found", "The finder takes the lucky crystal and a new token. That ends the turn.")


def goal(state: Finds) -> Message:
    return Counted(
        "rule_crystals",
        "The first to find a lucky crystal wins. Your token shows which one to look for.",
        "The first to find {n} lucky crystals wins. Your token shows which one to look for.",
        n=state.options["crystals_to_win"],
    )


def finding(state: Finds) -> Message:
    if state.options["lenient"]:
        return Message("rule_reach", "Reach the section of your lucky crystal, and it is yours.")
    return Message("rule_find", "Guess right at the section of your lucky crystal, and it is yours.")
