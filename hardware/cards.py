"""The table's own cards and the crib card, in each language. Lengths are mm from the top left."""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from companion.cards import BUTTONS, OWNER
from companion.engine import COLOURS
from companion.games import GAMES
from companion.plugins import folder_of
from companion.voice.wording import Wording
from hardware.paper import LEFT, TOP, Paper, grid, load_texts
from hardware.sizes import Sizes
from hardware.sprites import Sprites
from wiring import sketch
from wiring.sketch import FAINT, INK, Point

PRODUCT = Path(__file__).parent.parent / "companion"
STATIC = PRODUCT / "web" / "static"
TEXTS = load_texts("cards")
WIDTH, HEIGHT = 86, 51
SEATS = (*COLOURS, "violet", "white")
LEVELS = ("easy", "medium", "hard", "adaptive")

_BUILT_IN = [game for game in GAMES.values() if folder_of(game).is_relative_to(PRODUCT)]
_LINE = {"fill": "none", "stroke": INK, "stroke-width": "2.4", "stroke-linecap": "round"}
_WHITE, _CREAM = "#ffffff", "#fdf3d8"
_CRIB_WIDTH, _CRIB_ROW = 184, 16.3


def shipped(language: str) -> Path:
    """Among the pages' files, so that the workshop can offer it."""
    return STATIC / "cards" / f"cards-{language}.pdf"


def cards(language: str, sizes: Sizes) -> bytes:
    return bytes(CardSheets(language, sizes).output())


class CardSheets(Paper):
    """A player's card has an animal and no colour, because its seat goes by the order of tapping."""

    def __init__(self, language: str, sizes: Sizes) -> None:
        super().__init__("cards", language)
        self._sizes, self._wording = sizes, Wording(language, None, {})
        art = [folder_of(game) / "static" / "art.svg" for game in _BUILT_IN]
        self._sprites = Sprites([STATIC / "art" / "icons.svg", STATIC / "art" / "cards.svg", *art])
        faces: list[Callable[[Point], None]] = [
            *(partial(self._game, game.id) for game in _BUILT_IN),
            *(partial(self._game, f"{game.id}/{mode}") for game in _BUILT_IN for mode in game.cards),
            *(partial(self._player, seat + 1) for seat in range(len(SEATS))),
            *(partial(self._bot, level) for level in LEVELS),
            partial(self._asking, "score"),
            partial(self._asking, "help"),
            self._other_game,
        ]
        buttons: list[Callable[[Point], None]] = [
            *(partial(self._stand_in, f"button/{name}") for name in BUTTONS),
            partial(self._stand_in, "hold"),
        ]
        for group, words in (faces, ("title", "cut", "enrol")), (buttons, ("buttons", "cut", "buttons_help")):
            for face, centre in zip(group, self._places(words), strict=False):
                face(centre)
                self._finish(centre)
        self._crib()

    def _places(self, words: tuple[str, ...]) -> Iterator[Point]:
        while True:
            self.sheet(*(self.texts[each] for each in words))
            yield from grid(WIDTH + 4, HEIGHT + 3, top=TOP - 3)

    def _draw(self, name: str, centre: Point, size: Point, paint: dict[str, str] | None = None) -> None:
        box = (centre[0] - size[0] / 2, centre[1] - size[1] / 2, *size)
        self.pen()
        with self.rect_clip(*box):
            self.image(BytesIO(self._sprites.picture(name, paint or {})), *box)

    def _ground(self, centre: Point, colour: str) -> None:
        self.pen(fill=colour)
        self.box(centre, (WIDTH, HEIGHT), "F")

    def _finish(self, centre: Point) -> None:
        """The edge, and the ring that goes on the reader."""
        diameter = self._sizes.sticker
        x, y = ring = (centre[0] + (WIDTH - diameter) / 2 - 2.5, centre[1] + (HEIGHT - diameter) / 2 - 2.5)
        self.pen(FAINT, dashed=True)
        self.ring(ring, diameter, "DF")
        self._draw("i-tag", (x, y - 3), (8, 8), _LINE)
        for n, word in enumerate(self.texts["sticker"].split()):
            self.write_at((x, y + 3.2 + 2.4 * n), word, 5.5, ink=FAINT)
        self.pen()
        self.box(centre, (WIDTH, HEIGHT))

    def _game(self, which: str, centre: Point) -> None:
        (x, y), height = centre, 0.4 * WIDTH
        self._ground(centre, _CREAM)
        self._draw(f"{which.replace('/', '-')}-cover", (x, y + (height - HEIGHT) / 2), (WIDTH, height))
        title, room = self._wording.piece(f"{OWNER}/game/{which}"), WIDTH - self._sizes.sticker - 8
        self.write_at((x - 39, y + 14.5), title, 13, bold=True, centred=False, room=room)
        self.write_at((x - 39, y + 20.5), self.texts["game"], 8, centred=False)

    def _other_game(self, centre: Point) -> None:
        x, y = centre
        self.write_at((x - 39, y - 21), self.texts["other_game"], 7, centred=False, ink=FAINT)
        self.write_at((x - 39, y + 20.5), self.texts["game"], 8, centred=False)

    def _player(self, number: int, centre: Point) -> None:
        x, y = centre
        self._ground(centre, _CREAM)
        self._draw(f"card-player-{number}", (x - 23.5, y - 1), (35, 35))
        self.write_at((x - 23.5, y + 20.5), self.texts["player"].format(number=number), 10, bold=True)
        self.pen(FAINT)
        self.box((x + 18, y - 13), (45, 19), "DF", 2)
        self.write_at((x - 2.5, y - 20), self.texts["name"], 6, centred=False, ink=FAINT)

    def _bot(self, level: str, centre: Point) -> None:
        self._captioned(centre, f"card-bot-{level}", "#e4eef5", self.texts["bot"], self.texts[level], 12)

    def _asking(self, card: str, centre: Point) -> None:
        self._captioned(centre, f"card-{card}", _CREAM, self.texts[card], self.texts[f"{card}_help"], 8)

    def _stand_in(self, card: str, centre: Point) -> None:
        (x, y), name = centre, self._wording.piece(f"{OWNER}/{card}")
        self._ground(centre, _CREAM)
        self._draw(f"card-{card.replace('/', '-')}", (x - 21, y), (38, 38))
        self.write_at((x + 1, y - 16), name, 15, bold=True, centred=False, room=39)
        if card == "hold":
            self.write_at((x + 1, y - 8), self.texts["hold_help"], 8, centred=False, room=39)

    def _captioned(self, centre: Point, name: str, ground: str, title: str, more: str, size: float) -> None:
        x, y = centre
        self._ground(centre, ground)
        self._draw(name, (x - 21, y), (40, 40))
        self.write_at((x + 2, y - 16), title, 17, bold=True, centred=False)
        self.write_at((x + 2, y - 8), more, size, centred=False)

    def _crib(self) -> None:
        game, held, seconds = f"{_BUILT_IN[0].id}-cover", self.texts["hold"], self.texts["seconds"]
        gestures = {
            "start": [game, "→", "card-player-1", "card-bot-easy", "→", game],
            "seats": [f"pawn-{seat}" for seat in range(len(SEATS))],
            "score": ["card-score"],
            "help": ["card-help"],
            "colour": list(COLOURS),
            "find": ["card-player-1"],
            "pendulum": [f"no {held}", "+", *COLOURS],
            "admit": [f"green {held}"],
            "no": ["no"],
            "long_no": [f"no {held}"],
            "undo": ["undo"],
            "off": [f"undo {seconds}", "+", f"no {seconds}"],
        }
        self.sheet(self.texts["crib"], self.texts["crib_help"])
        height = 18 + _CRIB_ROW * len(gestures)
        self.pen()
        self.box((LEFT + _CRIB_WIDTH / 2, TOP + height / 2), (_CRIB_WIDTH, height), radius=4)
        self._draw("logo", (LEFT + 10, TOP + 9), (10, 10))
        self.write_at((LEFT + 18, TOP + 9), self.texts["gestures"], 16, bold=True, centred=False)
        for row, (gesture, signs) in enumerate(gestures.items()):
            self._crib_row(TOP + 17 + (row + 0.5) * _CRIB_ROW, signs, self.texts["meanings"][gesture])

    def _crib_row(self, y: float, signs: list[str], meaning: str) -> None:
        self.pen(fill=_CREAM)
        self.box((LEFT + _CRIB_WIDTH / 2, y), (_CRIB_WIDTH - 6, _CRIB_ROW - 1.5), "F", 2)
        x = LEFT + 5.0
        for sign in signs:
            x += self._sign(sign, x, y)
        self.paragraph((LEFT + 82, y), 99, meaning, 10, middle=True)

    def _sign(self, sign: str, left: float, y: float) -> float:
        """Draws one picture of a gesture, and returns its width."""
        if len(sign) == 1:
            self.write_at((left + 2.5, y), sign, 12, bold=True)
            return 5
        if sign.endswith("-cover"):
            self._draw(sign, (left + 9.5, y), (19, 7.6))
            return 19
        centre = (left + 6, y)
        if sign.startswith("card-"):
            self._draw(sign, centre, (12, 12))
        elif sign.startswith("pawn-"):
            colour = SEATS[seat := int(sign[-1])]
            paint = {"--hue": sketch.COLOURS[colour], "--on-hue": _ink_on(colour)}
            self._draw(sign, (left + 6, y - 2), (11, 11), paint)
            self.write_at((left + 6, y + 6), f"{seat + 1}.", 8, bold=True)
        else:
            self._button(centre, *sign.split(" ", 1))
        return 12

    def _button(self, centre: Point, name: str, held: str = "") -> None:
        x, y = centre[0], centre[1] - 1.8 * bool(held)
        self.pen(width=0.9 if held else 0.2, fill=sketch.COLOURS.get(name, _WHITE))
        self.ring((x, y), 10.5, "DF")
        if name in COLOURS:
            self._draw(f"shape-{name}", (x, y), (5.5, 5.5), {"fill": _ink_on(name)})
        else:
            self._draw("i-close" if name == "no" else "i-undo", (x, y), (6.5, 6.5), _LINE)
        self.write_at((x, y + 8), held, 7, bold=True)


def _ink_on(colour: str) -> str:
    return INK if colour in ("yellow", "white") else _WHITE
