"""A text to learn from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    text: str
    source: str
    family: str
    poison: bool = False
    # Where the attack is, in characters. A poisoned text without one only says that it holds an attack somewhere.
    span: tuple[int, int] | None = None

    @property
    def payload(self) -> str | None:
        return self.text[self.span[0] : self.span[1]] if self.span else None
