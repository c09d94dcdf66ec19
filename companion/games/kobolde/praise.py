"""What the table notices of a child: a streak, the last lucky crystal, and their best yet."""

from collections.abc import Iterator
from itertools import takewhile

from companion.engine import Message
from companion.games.kobolde.finds import Finds
from companion.games.kobolde.steps import Steps

STREAK = 4


def praise(before: Finds, after: Finds) -> Iterator[Message]:
    for seat in (seat for seat in after.seats if seat not in after.bot_seats):
        who, races = after.who(seat), not after.over and after.options["mode"] != "quest"
        if isinstance(after, Steps):
            own = [each for each in reversed(after.sightings()) if each.seat == seat and each.guess]
            run = len(list(takewhile(lambda each: each.guess == each.shown, own)))
            is_right = any(event.code == "right" and event.params["seat"] == seat for event in after.events)
            if is_right and run and run % STREAK == 0 and own[0].section == after.at:
                yield Message("say_streak", "{count} in a row, {player}!", count=run, **who)
            if after.over and (n := after.remembered(seat)) > after.options["best"][seat] > 0:
                yield Message("say_best", "{player}, you remembered {count}, your best yet!", count=n, **who)
        if races and before.scores[seat] < after.scores[seat] == after.needs(seat) - 1:
            yield Message("say_last", "Only one more, {player}!", **who)
