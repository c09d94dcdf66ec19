"""Questions, actions, what to put back and what a correction changes, in words."""

from companion.engine import Action, Message, State
from companion.games.kobolde.board import CENTRE, Paths


def describe(state: State, action: Action) -> Message:
    match action:
        case {"type": "lay", "crystal": crystal}:
            return Message("do_lay_section", "Laid: a section beside {crystal}.", crystal=crystal)
        case {"type": "draw", "token": token}:
            return seeking(state, state.actor, token)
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
        case {"type": "turn", "section": section, "clockwise": clockwise}:
            params = {"section": section, "sense": sense(clockwise), **state.who()}
            return Message("do_turn", "{player} turns section {section} {sense}.", **params)
    return Message("do_pass_turn", "{player} turns no section.", **state.who())


def token_back(state: State, seat: int, token: int) -> Message:
    return Message("back_token", "{player} puts the {crystal} token back.", crystal=token, **state.who(seat))


def sense(clockwise: bool) -> Message:
    return Message("clockwise", "clockwise") if clockwise else Message("anticlockwise", "anticlockwise")


def turn_back(section: int, where: Message, was_clockwise: bool) -> Message:
    params = {"section": section, "where": where, "sense": sense(not was_clockwise)}
    return Message("back_turn", "Turn the section {where} back, {sense}.", **params)


def turned(where: Message, clockwise: bool) -> Message:
    params = {"where": where, "sense": sense(clockwise)}
    return Message("change_turned", "Check that the section {where} was turned {sense}.", **params)


def seeking(state: State, seat: int, token: int | None) -> Message:
    return Message("do_draw", "{player} now seeks the {crystal}.", crystal=token, **state.who(seat))


def beside(section: int, crystal: int) -> Message:
    return Message(
        "change_beside",
        "The {crystal} belongs to section {section} on the phone.",
        crystal=crystal,
        section=section,
    )


def has_found(state: State, seat: int, crystal: int | None) -> Message:
    return Message("change_found", "{player} has found the {crystal}.", crystal=crystal, **state.who(seat))


def not_found(state: State, seat: int, crystal: int | None) -> Message:
    return Message(
        "change_not_found", "{player} has not found the {crystal}.", crystal=crystal, **state.who(seat)
    )


def path_changes(was: Paths, paths: Paths) -> list[Message]:
    old, new = ({(min(pair), max(pair)) for pair in each} for each in (was, paths))
    return [_path(*pair, pair in new) for pair in sorted(old ^ new)]


def _path(one: int, other: int, there: bool) -> Message:
    if one == CENTRE and there:
        return Message("change_way_in", "A path leads from the centre to section {section}.", section=other)
    if one == CENTRE:
        return Message(
            "change_no_way_in", "No path leads from the centre to section {section}.", section=other
        )
    if there:
        return Message("change_path", "A path joins sections {one} and {other}.", one=one, other=other)
    return Message("change_no_path", "No path joins sections {one} and {other}.", one=one, other=other)
