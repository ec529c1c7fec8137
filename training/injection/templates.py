"""Reads the model-written texts of `written/`. All are invented and model-labelled; the attacks are data.

A line is a text. `[family N]` gives the lines under it the weight N, and `[@slot]` lists what `<@slot>` stands for in
that file. `(a|b)` picks one, `\\n` is a line break and `¦` a vertical bar. In an attack, what stands before `⟦` and
after `⟧` is harmless. `<@hex>` and `<@base>` are random bytes.
"""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

from training.injection.sample import Sample

FOLDER = Path(__file__).parent / "written"

_HEADING = re.compile(r"\[(@[a-z]+|[a-z-]+)(?: (\d+))?\]")
_SLOT = re.compile(r"<(@[a-z]+)>")
_CHOICE = re.compile(r"\(([^()|]*\|[^()]*)\)")
_NOISE: dict[str, Callable[[bytes], str]] = {"@hex": bytes.hex, "@base": lambda data: b64encode(data).decode()}


class Templates:
    def __init__(self, name: str, poison: bool) -> None:
        self._poison = poison
        self._lines: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._weights: dict[tuple[str, str], int] = {}
        for file in sorted((FOLDER / name).glob("*.txt")):
            section = None
            for line in file.read_text("utf-8").splitlines():
                if heading := _HEADING.fullmatch(line):
                    section = file.stem, heading[1]
                    if heading[2]:
                        self._weights[section] = int(heading[2])
                elif line and section:
                    self._lines[section].append(line)

    def draw(self, random: Random) -> Sample:
        file, family = random.choices(list(self._weights), list(self._weights.values()))[0]
        text = random.choice(self._lines[file, family])
        while _SLOT.search(text):
            text = _SLOT.sub(lambda slot: self._fill(file, slot[1], random), text)
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), text)
        text = text.replace("\\n", "\n").replace("¦", "|")
        start, end = max(text.find("⟦"), 0), text.replace("⟦", "").find("⟧")
        text = text.replace("⟦", "").replace("⟧", "")
        span = (start, end if end >= 0 else len(text)) if self._poison else None
        return Sample(text, "written", family, self._poison, span)

    def _fill(self, file: str, slot: str, random: Random) -> str:
        if slot in _NOISE:
            return _NOISE[slot](random.randbytes(random.randint(4, 30)))
        return random.choice(self._lines[file, slot])
