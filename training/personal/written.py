"""Expands the model-written texts in texts/, whose files are named after their language.

A line is a pattern. `*3 ` in front makes it count three times, and `\\n` is a line break.
`{a|b}` is a choice, `$name` an item of the pool that a line `name = a; b` defines, and `^$name` that item in capitals.
`[P:text]` labels the text with one of the letters in examples.LABELS.
"""

import re
from pathlib import Path
from random import Random

from training.personal.examples import LABELS, Example

POOL = re.compile(r"(\w+) = (.*)", re.DOTALL)
WEIGHT = re.compile(r"\*(\d+) (.*)", re.DOTALL)
CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
SLOT = re.compile(r"(\^?)\$([A-Za-z]+)")
LABELLED = re.compile(rf"\[([{''.join(LABELS)}]):([^\]]*)\]")
# People and their addresses travel: this often, such a pool is another language's.
FOREIGN = {"given": 0.25, "surname": 0.3, "city": 0.15, "A": 0.3}
OTHER_SCRIPTS = ("ru", "zh")


class Written:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._pools: dict[str, dict[str, list[str]]] = {}
        self._patterns: list[tuple[str, str]] = []
        for file in sorted((Path(__file__).parent / "texts").glob("*.txt")):
            self._read(file)

    def examples(self) -> list[Example]:
        """Every pattern, filled afresh."""
        return [_labelled(self._fill(pattern, language), language) for language, pattern in self._patterns]

    def _read(self, file: Path) -> None:
        language = file.stem.split("-")[0]
        pools = self._pools.setdefault(language, {})
        for line in file.read_text(encoding="utf-8").splitlines():
            line = line.replace("\\n", "\n")
            if pool := POOL.fullmatch(line):
                pools[pool[1]] = pool[2].split("; ")
            elif weight := WEIGHT.match(line):
                self._patterns += [(language, weight[2])] * int(weight[1])
            elif line and not line.startswith("# "):
                self._patterns.append((language, line))

    def _fill(self, pattern: str, language: str) -> str:
        # A choice leaves a mark, so that what it chose does not run into the name of a pool before it.
        while CHOICE.search(pattern):
            pattern = CHOICE.sub(lambda choice: f"\0{self._random.choice(choice[1].split('|'))}\0", pattern)
        return SLOT.sub(lambda slot: self._item(slot, language), pattern).replace("\0", "")

    def _item(self, slot: re.Match[str], language: str) -> str:
        name = slot[2]
        if language not in OTHER_SCRIPTS and self._random.random() < FOREIGN.get(name, 0):
            owners = [each for each, pools in self._pools.items() if "given" in pools and each not in OTHER_SCRIPTS]
            language = self._random.choice(owners)
        pool = self._pools[language].get(name) or self._pools["common"][name]
        item = self._fill(self._random.choice(pool), language)
        return item.upper() if slot[1] else item


def _labelled(marked: str, language: str) -> Example:
    parts = LABELLED.split(marked)
    text, labels = parts[0], "-" * len(parts[0])
    for label, inside, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        text += inside + after
        labels += label * len(inside) + "-" * len(after)
    return Example(text, labels, language)
