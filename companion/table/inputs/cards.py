"""The table's own cards: starting a game with no phone, and asking for the score or for help."""

from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice

from companion import cards
from companion.bots import Advice, Thinker
from companion.engine import Claim, Game, Gesture, Hold, Illegal, Line, Match, Message, Press, Tap
from companion.games import GAMES
from companion.plugins import blamed_on
from companion.sensors.commands import Beep, Commands, Say, Start, Tell
from companion.sensors.situation import Situation, no_game
from companion.sensors.task import Calibrated
from companion.sensors.timers import Soon, Timers
from companion.settings import LANGUAGES
from companion.table import setups
from companion.table.inputs.game import GameInput
from companion.table.inputs.workshop import Workshop
from companion.table.view import CardsView
from companion.voice import script
from companion.voice.wording import SEAT_COLOURS, Wording

IDLE_SECONDS = 90
"""A start that was begun and forgotten must not keep the buttons from the running game."""
HINT_SECONDS = 15
"""A second tap of the score card within this time asks for a hint."""
HINT_MS = 600
BOT_NAMES = Message("bot_names", "Robbie, Pixel, Gizmo, Sparky, Turbo, Ziggy, Bolt, Widget")
MORE_OR_START = Message("say_more_or_start", "Tap more cards, or the game's card to start.")


@dataclass(frozen=True)
class Seat:
    name: str
    card: str
    level: str | None


@dataclass(frozen=True)
class Draft:
    """A game that is being started: its card has been tapped once."""

    game: Game
    mode: str
    seats: tuple[Seat, ...] = ()

    @property
    def fewest(self) -> int:
        return self.game.seats(self.mode)[0]


def card_of(gesture: Gesture) -> str:
    return gesture.piece if isinstance(gesture, Tap) and gesture.game == cards.OWNER else ""


def seats_of(card: str, match: Match, at: Situation) -> list[int]:
    """The seats of those who bear the name of a player's card. Failing that, the card's number is a seat,
    unless another card has that player's name."""
    players, names = match.state.players, at.settings.names

    def called(number: int) -> set[str]:
        return {Wording(each, None, names).piece(f"{cards.OWNER}/player/{number}") for each in LANGUAGES}

    number = int(card.removeprefix("player/"))
    if seats := [seat for seat, player in enumerate(players) if player in called(number)]:
        return seats
    if number <= len(players) and not any(players[number - 1] in called(n + 1) for n in range(cards.PLAYERS)):
        return [number - 1]
    raise Illegal("not_seated", "{piece} has no seat in this game.", piece=f"{cards.OWNER}/{card}")


def _seats_wanted(draft: Draft) -> Message:
    title = draft.game.title_in(draft.mode)
    return Message("say_seats", "{title}. Tap the players' cards, the youngest first.", title=title)


class Cards:
    """The running game is untouched until the last tap of a start."""

    def __init__(
        self, timers: Timers, thinker: Thinker, soon: Soon, game: GameInput, workshop: Workshop
    ) -> None:
        self._timers, self._thinker, self._soon = timers, thinker, soon
        self._in_play, self._workshop = game, workshop
        self._draft: Draft | None = None
        self._scores_told: float | None = None
        self._hint: Future[Advice] | None = None

    @property
    def view(self) -> CardsView | None:
        draft = self._draft
        return CardsView(game=draft.game.id, players=[seat.name for seat in draft.seats]) if draft else None

    def follow(self) -> None:
        """The game has moved on, so a hint would come too late."""
        hint, self._hint, self._scores_told = self._hint, None, None
        if hint:
            hint.cancel()

    def close(self) -> None:
        self._timers.cancel("cards")
        self._draft = None

    def wants(self, gesture: Gesture) -> bool:
        """A game's card alone may be a child's stray tap, so the running game keeps all but "no" then."""
        if card_of(gesture) or (self._draft and self._draft.seats):
            return True
        return bool(self._draft) and gesture in (Press("no"), Hold("no"), Press("undo"))

    def handle(self, gesture: Gesture, at: Situation) -> Commands:
        kind, _, which = card_of(gesture).partition("/")
        draft = self._draft
        if not isinstance(gesture, Tap | Press | Hold):
            return []  # the board is being set up for the next game
        if draft and (kind == "help" or (kind == "score" and not at.match)):
            ready = len(draft.seats) >= draft.fewest
            return self._go_on(draft, [Line(MORE_OR_START if ready else _seats_wanted(draft))])
        if kind == "help":
            lines = script.what_now(at.match, self._in_play.waiting) if at.match else []
            return [Beep(), Say(lines or [Line(script.HOW_TO_START)], cuts=True)]
        if kind == "score":
            return self._score(at)
        if kind == "game":
            return self._game(which, at, with_no=isinstance(gesture, Tap) and gesture.with_no)
        if kind == "player" and not draft and at.match and Claim in self._in_play.wants:
            seats = seats_of(card_of(gesture), at.match, at)  # of namesakes, the one whose turn it is
            return self._in_play.play(Claim(next((n for n in seats if n == at.match.state.to_act), seats[0])))
        if not draft:
            raise Illegal("game_card_first", "To start a game, first tap its card.")
        if kind:
            return self._seat(draft, kind, which, at)
        if gesture == Press("undo") and draft.seats:
            left = Message("say_unseated", "{player} is taken off the list.", player=draft.seats[-1].name)
            return self._go_on(replace(draft, seats=draft.seats[:-1]), [Line(left)], "undone")
        if gesture in (Press("no"), Hold("no"), Press("undo")):
            return self._cancel()
        raise Illegal("cards_open", "A new game is being started. Tap a card, or press “no” to go back.")

    def _go_on(self, draft: Draft, lines: list[Line], signal: str = "ok") -> Commands:
        self._draft = draft
        self._timers.set("cards", IDLE_SECONDS, self._cancel)
        return [Tell(None), Beep(signal), Say(lines, cuts=True)]

    def _cancel(self) -> Commands:
        self.close()
        cancelled = Line(Message("say_cancelled", "No new game, then."))
        return [Tell(None), Beep("undone"), Say([cancelled], cuts=True)]

    def _game(self, which: str, at: Situation, with_no: bool) -> Commands:
        game_id, _, mode = which.partition("/")
        if game_id not in GAMES or mode not in ("", *GAMES[game_id].cards):
            raise Illegal("card_of_missing_game", "The game of that card is not installed.")
        game, draft = GAMES[game_id], self._draft
        new = Draft(game, mode or setups.last_mode(game, at))
        for use in game.uses(Calibrated):
            if with_no and use.starts_by_card(at):
                commands = (task := use.dialogue(game)).begin(at)
                self.close()
                self._workshop.open(task)
                return [Tell(None), *commands]
        if not draft or draft.game is not game or draft.mode != new.mode:
            reminders = [Line(each) for use in game.uses(Calibrated) if (each := use.reminder(game, at))]
            return self._go_on(new, [Line(_seats_wanted(new), "key"), *reminders])
        if not draft.seats and draft.fewest == 1:
            raise Illegal("no_cards_yet", "Tap a player's card first.")
        if len(draft.seats) < draft.fewest:
            raise Illegal(
                "too_few_cards",
                "It takes {least} players or more. Tap another player's or bot's card.",
                least=draft.fewest,
            )
        with blamed_on(game):
            names, levels = zip(*((seat.name, seat.level) for seat in draft.seats), strict=True)
            return [Start(setups.by_cards(game, draft.mode, names, levels, at))]

    def _seat(self, draft: Draft, kind: str, which: str, at: Situation) -> Commands:
        game, seats, card = draft.game, draft.seats, f"{cards.OWNER}/{kind}/{which}"
        words = Wording(at.settings.language, game, at.settings.names)
        if kind == "player" and any(seat.card == card for seat in seats):
            raise Illegal("seated_already", "{piece} has a seat already.", piece=card)
        if len(seats) == game.players[-1]:
            raise Illegal(
                "no_seat_left", "All {most} seats are taken. Tap the game's card to start.", most=len(seats)
            )
        plain = draft.mode not in game.cards
        if kind == "bot" and not (game.levels and (plain or game.modes[draft.mode].BOTS)):
            raise Illegal("no_bots", "Bots cannot play this game, so play it with people.")
        if kind == "bot" and which not in game.levels:
            raise Illegal("no_such_bot", "This game has no such bot. Tap another bot's card.")
        if kind == "bot" and not game.modes[draft.mode].BOTS:
            raise Illegal(
                "no_bots_in_mode",
                "Bots cannot join the mode that you played last. "
                "Tap a player's card, or choose another mode on a phone.",
            )
        colour = next(islice(cycle(SEAT_COLOURS), len(seats), None))
        if kind == "bot":
            taken = [look.get("name") for look in at.settings.names.values()] + [seat.name for seat in seats]
            seat = Seat(min(words(BOT_NAMES).split(", "), key=taken.count), card, which)
            said = Message(
                "say_bot_seated", "The bot {player} plays {colour}.", player=seat.name, colour=colour
            )
        else:
            seat = Seat(words.piece(card), card, None)
            said = Message("say_seated", "{player} plays {colour}.", player=seat.name, colour=colour)
        lines = [Line(said)] + [Line(MORE_OR_START, "key")] * (len(seats) + 1 == draft.fewest)
        return self._go_on(replace(draft, seats=(*seats, seat)), lines)

    def _score(self, at: Situation) -> Commands:
        if not (match := at.match):
            raise no_game()
        now, told = self._timers.now(), self._scores_told
        with blamed_on(match.game):
            hints = not (match.bot or at.suspense) and match.game.narrator().gives_hints(match.state)
        if hints and told is not None and now - told < HINT_SECONDS:
            self.follow()
            self._hint = self._thinker.advise(match.record, "hard", HINT_MS)
            self._hint.add_done_callback(lambda job: self._soon(partial(self._advised, job, match)))
            return [Beep(), Say([], cuts=True)]
        self._scores_told = now
        tip = [Line(Message("tip_hint", "Tap the score card again for a hint."), "tip")] if hints else []
        return [Beep(), Say([*script.standing(match), *self._in_play.waiting, *tip], cuts=True)]

    def _advised(self, job: Future[Advice], match: Match) -> Commands:
        if job is not self._hint:
            return []
        if job.cancelled() or job.exception():
            raise Illegal("no_thought", "The coach could not think just now. Try again.")
        return [Say(script.hint(match, *job.result()))]
