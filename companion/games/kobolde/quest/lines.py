"""The quest's words. Each kind has so many that none comes four times, even with one goblin everywhere."""

from collections.abc import Sequence

from companion.engine import Message
from companion.games.kobolde.narrator import GOBLINS

GOAL = Message("rule_quest", "Remember where the goblins live, and win fourteen lucky crystals before night.")
SET_UP = Message(
    "rule_quest_board",
    "The sections go into the board at random, with a lucky crystal beside each. "
    "Never twist the magic crystal.",
)
CARRY = Message("rule_carry", "Put the magic crystal on any section, and leave it there until you hear me.")
BY_PHONE = Message(
    "rule_quest_phone", "Put the magic crystal on it. On the phone, touch that section and then its goblin."
)
ANSWER = Message(
    "rule_answer", "To answer, put the magic crystal where that goblin lives. Some have several homes."
)
SHUFFLED = Message("quest_shuffled", "Have you mixed up the sections? Then off we go!")
DUSK = Message("quest_dusk", "Careful, it is nearly dark!")
NOWHERE = Message("quest_nowhere", "I cannot feel the magic crystal. Put it right on a section.")
BARE = (
    Message("quest_bare", "You have this lucky crystal already. Go where one still lies."),
    Message("quest_bare_2", "No lucky crystal is left here. Try another home."),
)
SEEN = (
    Message("quest_seen", "You have been here already. Try a new section."),
    Message("quest_seen_2", "We know this goblin. Where have you not been yet?"),
    Message("quest_seen_3", "Here again? Look somewhere else."),
)
LOOK = (
    Message("quest_look", "Visit a new section, and see who lives there."),
    Message("quest_look_2", "Now look for another goblin, on a new section."),
    Message("quest_look_3", "Who else is hiding? Try a new section."),
    Message("quest_look_4", "Off to a new section!"),
    Message("quest_look_5", "Go where nobody has been yet."),
    Message("quest_look_6", "Knock at a new door."),
)
# Wutzel plays tricks, Wanda sings and loses things, Wimmel has the hiccups, and Wommel is always sleepy.
OWN = {
    ("hello", "green"): Message("wutzel_hello", "Boo! I am green Wutzel, and I love playing tricks."),
    ("hello", "red"): Message("wanda_hello", "La la la! I am red Wanda, and I sing all day."),
    ("hello", "yellow"): Message("wimmel_hello", "Hic! I am yellow Wimmel, and I have the hiccups."),
    ("hello", "blue"): Message("wommel_hello", "Who woke me up? I am blue Wommel, and I am so sleepy."),
    ("ask", "green"): Message("wutzel_ask", "Green Wutzel has hidden all the spoons. Where was he?"),
    ("ask", "red"): Message("wanda_ask", "Red Wanda has lost her hat. Where was she?"),
    ("ask", "yellow"): Message("wimmel_ask", "Yellow Wimmel needs a glass of water. Where was he?"),
    ("ask", "blue"): Message("wommel_ask", "Blue Wommel has lost his pillow. Where was he?"),
    ("right", "green"): Message("wutzel_right", "Hee hee, you caught me! Take my lucky crystal."),
    ("right", "red"): Message("wanda_right", "You found me, tra la la! Take my lucky crystal."),
    ("right", "yellow"): Message("wimmel_right", "Hic! There you are! Take my lucky crystal."),
    ("right", "blue"): Message("wommel_right", "Yes, it is me. Take my lucky crystal, and let me sleep."),
    ("wrong", "green"): Message("wutzel_wrong", "Tricked you, I am green Wutzel! The sun sinks a little."),
    ("wrong", "red"): Message("wanda_wrong", "No, dear, I am red Wanda. The sun sinks a little."),
    ("wrong", "yellow"): Message("wimmel_wrong", "Hic! No, I am yellow Wimmel. The sun sinks a little."),
    ("wrong", "blue"): Message("wommel_wrong", "Hush, blue Wommel sleeps here. The sun sinks a little."),
}


def one_of(wordings: Sequence[Message], number: int) -> Message:
    return wordings[number % len(wordings)]


def of_goblin(kind: str, colour: str, earlier: Sequence[str]) -> Message:
    """A goblin's own line first, then the shared ones in turn. `earlier` had this kind's lines so far."""
    goblin = GOBLINS[colour]
    shared = {
        "hello": (
            Message("quest_hello", "Here lives {goblin}.", goblin=goblin),
            Message("quest_hello_2", "Look who is waving: {goblin}!", goblin=goblin),
            Message("quest_hello_3", "Knock, knock! It is {goblin}.", goblin=goblin),
            Message("quest_hello_4", "Out peeps {goblin}.", goblin=goblin),
            Message("quest_hello_5", "Remember this place: here is {goblin}.", goblin=goblin),
        ),
        "ask": (
            Message("quest_ask", "Dinner is ready! Where is {goblin}?", goblin=goblin),
            Message(
                "quest_ask_2", "The snail has brought a letter. Where does {goblin} live?", goblin=goblin
            ),
            Message(
                "quest_ask_3",
                "It is going to rain. Bring an umbrella! Where is {goblin}?",
                goblin=goblin,
            ),
            Message("quest_ask_4", "The hedgehog wants to play. Where is {goblin}?", goblin=goblin),
            Message("quest_ask_5", "Here is a birthday cake! Where does {goblin} live?", goblin=goblin),
            Message("quest_ask_6", "The owl has found a sock. Where is {goblin}?", goblin=goblin),
            Message("quest_ask_7", "Time for a bath! Where does {goblin} live?", goblin=goblin),
        ),
        "right": (
            Message("quest_right", "Yes, here is {goblin}! This lucky crystal is yours.", goblin=goblin),
            Message("quest_right_2", "Hooray, {goblin} gives you a lucky crystal!", goblin=goblin),
            Message("quest_right_3", "Well done, it is {goblin}! Take the lucky crystal.", goblin=goblin),
            Message("quest_right_4", "Found! A lucky crystal for you, says {goblin}.", goblin=goblin),
        ),
        "wrong": (
            Message("quest_wrong", "Oh, here lives {goblin}. The sun goes lower.", goblin=goblin),
            Message("quest_wrong_2", "No, that is {goblin}. The shadows grow longer.", goblin=goblin),
            Message("quest_wrong_3", "Oops, it is {goblin}. Evening comes closer.", goblin=goblin),
        ),
    }[kind]
    own, again = OWN[kind, colour], len(earlier) - len(set(earlier))
    return one_of((*shared, own), again) if colour in earlier else own
