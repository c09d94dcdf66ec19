"""Questions, actions and what to put back, in words."""

from companion.engine import Action, Message, State
from companion.games.kobolde.board import CENTRE, SECTIONS


def question(state: State, laid: int) -> Message:
    match state.asks:
        case "lay":
            return Message(
                "ask_lay_section", "Lay section {section} and its lucky crystal.", section=laid + 1
            )
        case "draw":
            return Message("ask_draw", "{player}, draw a token.", **state.who())
        case "turn":
            return Message("ask_turn", "{player}, give a section a quarter turn?", **state.who())
    return Message("ask_step", "{player}, name a goblin and move on.", **state.who())


def verdict(state: State, right: bool, shown: str) -> Message:
    if right:
        return Message("right", "Right, it is {colour}!", colour=shown, **state.who())
    return Message("wrong", "No, it is {colour}.", colour=shown, **state.who())


def describe(state: State, action: Action) -> Message:
    match action:
        case {"type": "lay", "crystal": crystal}:
            return Message("do_lay_section", "Laid: a section beside {crystal}.", crystal=crystal)
        case {"type": "draw", "token": token}:
            return Message("do_draw", "{player} now seeks {crystal}.", crystal=token, **state.who())
        case {"type": "step", "to": to, "guess": guess}:
            return Message(
                "do_guess",
                "{player} says {colour}, and moves to section {section}.",
                colour=guess,
                section=to,
                **state.who(),
            )
        case {"type": "step", "to": to}:
            return Message("do_step", "{player} moves to section {section}.", section=to, **state.who())
        case {"type": "step", "guess": guess}:
            return Message(
                "do_guess_on", "{player} says {colour}, and moves on.", colour=guess, **state.who()
            )
        case {"type": "step"}:
            return Message("do_step_on", "{player} moves on.", **state.who())
        case {"type": "seek", "section": section}:
            return Message(
                "do_seek", "The table draws section {section} for {player}.", section=section, **state.who()
            )
        case {"type": "seek"}:
            return Message("do_seek_hidden", "The table draws a section for {player}.", **state.who())
        case {"type": "turn", "section": section, "clockwise": True}:
            return Message(
                "do_turn", "{player} turns section {section} clockwise.", section=section, **state.who()
            )
        case {"type": "turn", "section": section}:
            return Message(
                "do_turn_left",
                "{player} turns section {section} anticlockwise.",
                section=section,
                **state.who(),
            )
    return Message("do_pass", "{player} passes.", **state.who())


def section_back(section: int) -> Message:
    return Message(
        "back_section", "Take section {section} and its lucky crystal off the board.", section=section
    )


def token_back(state: State, seat: int, token: int) -> Message:
    return Message(
        "back_token", "{player} puts the token of {crystal} back.", crystal=token, **state.who(seat)
    )


def turn_back(section: int, was_clockwise: bool) -> Message:
    if was_clockwise:
        return Message("back_turn_left", "Turn section {section} back, anticlockwise.", section=section)
    return Message("back_turn", "Turn section {section} back, clockwise.", section=section)


def magic_back(section: int) -> Message:
    if section == CENTRE:
        return Message("back_centre", "Put the magic crystal back in the centre.")
    if section not in SECTIONS:
        return Message("back_before", "Put the magic crystal back where it stood before.")
    return Message("back_magic", "Put the magic crystal back on section {section}.", section=section)
