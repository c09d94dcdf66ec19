"""The state that phones get: the game's view, with the table's own keys laid over it."""

import json
from dataclasses import dataclass
from typing import Any, TypedDict

from companion.engine import Action, Match, Message, State
from companion.engine.messages import MessageView
from companion.plugins import blamed_on
from companion.settings import Look
from companion.voice.talk import LineView

Json = dict[str, Any]

MOST_LISTED = 30
"""Messages in one notice. Every phone gets it with every event, so it must stay small."""

NO_GAME: Json = {
    **dict.fromkeys(("game", "asks", "to_act", "question")),
    **{key: [] for key in ("players", "bots", "scores", "winners", "events")},
    "options": {},
    "played": 0,
    "over": False,
}


class NoticeView(MessageView):
    id: int
    tone: str


class AbsentPartView(MessageView):
    """The fault of a part that was never built."""

    absent: bool


class RescueView(TypedDict):
    backup: str | None


class BotView(TypedDict):
    """Both are None while the bot thinks."""

    action: Action | None
    say: MessageView | None


class VoiceView(TypedDict):
    language: str
    talk: str
    volume: int


class CardsView(TypedDict):
    game: str
    players: list[str]


class TableView(TypedDict):
    """The table's own keys. A game's scanner shapes the `prompt`, and a guided task the `workshop`."""

    seq: int
    id: int | None
    notice: NoticeView | None
    prompt: Json | None
    suspense: bool
    verdict_delay_ms: int
    bot: BotView | None
    can_undo: bool
    can_revert: bool
    names: dict[str, Look]
    parts: dict[str, MessageView | None]
    workshop: Json | None
    joining: str | None
    rescue: RescueView | None
    simulated: bool
    said: list[LineView]
    voice: VoiceView
    cards: CardsView | None
    by_cards: bool
    checklist: bool | None
    can_power_off: bool


@dataclass(frozen=True)
class GameView:
    """A match whose view could be built. Only such a one is saved."""

    match: Match
    view: Json
    can_undo: bool

    @classmethod
    def of(cls, match: Match) -> "GameView":
        with blamed_on(match.game):
            view = match.view()
            json.dumps(view)
            return cls(match, view, steps_back(match, 1, whole=True) > 0)


def steps_back(match: Match, least: int, whole: bool) -> int:
    """How many actions an undo of `least` takes back; 0 if there is nothing to undo.

    On a screen, a `whole` one goes on to a person's last move, since a bot would only make its own again.
    What the table has dealt stays, with a board too.
    """
    played = len(match.record.actions)
    if not match.state.on_screen:
        dealt = {kind for asks in match.state.DEALT for kind in match.state.ANSWERS[asks]}
        return min(least, played) if played and match.record.actions[-1]["type"] not in dealt else 0
    stops = [
        number
        for number, state in zip(range(played - least + 1), match.states(), strict=False)
        if not (state.laying or (whole and state.to_act in state.bot_seats))
    ]
    return played - stops[-1] if stops else 0


def choice(before: State, action: Action) -> Json:
    return {"action": action, "say": before.describe(action).json()}


def shortened(messages: list[Message]) -> list[Message]:
    if len(messages) <= MOST_LISTED:
        return messages
    more = Message("and_more", "Not listed: {count} more.", count=len(messages) - MOST_LISTED)
    return [*messages[:MOST_LISTED], more]
