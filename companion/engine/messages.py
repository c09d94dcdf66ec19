"""Things to tell the players, as data that a page can put into any language."""

from collections.abc import Sequence
from typing import Any, Self, TypedDict


class MessageView(TypedDict):
    code: str
    params: dict[str, Any]
    text: str


class Message:
    """A code, its parameters and an English template. A parameter may be a list, or another message."""

    def __init__(self, code: str, template: str, /, **params: Any) -> None:
        self.code, self.template, self.params = code, template, params

    @property
    def text(self) -> str:
        return _PLAIN(self)

    def json(self) -> MessageView:
        params = {name: _plain(value) for name, value in self.params.items()}
        return {"code": self.code, "params": params, "text": self.text}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"<{self.code}: {self.text}>"


class Counted(Message):
    """A message whose wording depends on the number `n`."""

    def __init__(self, code: str, one: str, many: str, /, *, n: int, **params: Any) -> None:
        super().__init__(code, one if n == 1 else many, n=n, **params)


class Refusal(Exception):
    """Something was not done, and `message` says why."""

    def __init__(self, code: str, template: str, /, **params: Any) -> None:
        self.message = Message(code, template, **params)
        super().__init__(self.message.text)

    @property
    def code(self) -> str:
        return self.message.code

    def at_action(self, number: int) -> Self:
        """The same refusal, naming the action of a record that it is about."""
        self.message = Message("at_action", "Action {number}: {cause}", number=number, cause=self.message)
        self.args = (self.message.text,)
        return self


class Malformed(Refusal, ValueError):
    """It cannot be understood: a missing field, a wrong type, an unknown word."""


class Illegal(Refusal, ValueError):
    """It is well formed, but the rules refuse it or did not ask for it."""


class Words:
    """Puts a message into words: by itself in English, with each parameter as it stands."""

    def __call__(self, message: Message) -> str:
        return self.fill(message.template, message)

    def fill(self, template: str, message: Message) -> str:
        return template.format_map({name: self._value(name, value) for name, value in message.params.items()})

    def item(self, name: str, value: Any) -> str:
        return str(value)

    def series(self, name: str, items: Sequence[str]) -> str:
        return ", ".join(items)

    def _value(self, name: str, value: Any) -> str:
        if isinstance(value, list | tuple):
            items = [self._value(name, item) for item in value]
            are_sentences = any(isinstance(item, Message) for item in value)
            return " ".join(items) if are_sentences else self.series(name, items)
        return self(value) if isinstance(value, Message) else self.item(name, value)


_PLAIN = Words()


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.json() if isinstance(value, Message) else value
