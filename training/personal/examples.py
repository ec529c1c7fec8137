"""Texts with a label for each character, and the public ones among them."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

# The head's scores in order, as the engine's PersonalDataModel has them, by their letters in the written texts.
LABELS = {
    "-": "nothing",
    "P": "PERSON",
    "A": "STREET_ADDRESS",
    "B": "DATE_OF_BIRTH",
    "H": "HEALTH",
    "R": "RELIGION",
    "O": "POLITICS",
    "U": "UNION_MEMBERSHIP",
    "X": "SEX_LIFE",
    "E": "ETHNICITY",
    "G": "GENETIC_OR_BIOMETRIC",
    "C": "CONVICTION",
}
# In a corpus that marks only persons, the rest is no name, and may be anything else.
NO_NAME = "?"
TECHNICAL = (
    *("everything-claude-code", "wshobson-agents", "cursorrules", "tldr", "gemini-cli-docs", "security-101"),
    *("cyberseceval-frr", "injecagent-tools", "fabric"),
)


@dataclass(frozen=True)
class Example:
    text: str
    labels: str
    language: str

    def then(self, gap: str, other: "Example") -> "Example":
        return Example(self.text + gap + other.text, self.labels + "-" * len(gap) + other.labels, self.language)

    def recased(self, text: str) -> "Example":
        return Example(text, self.labels, self.language) if len(text) == len(self.text) else self


def corpus(shared: Path) -> list[Example]:
    """Sentences in which people marked the names."""
    examples = []
    for line in (shared / "privacy/names-train.jsonl").open(encoding="utf-8"):
        record = json.loads(line)
        labels, unit = "", 0
        for character in record["text"]:
            labels += "P" if any(span["start"] <= unit < span["end"] for span in record["spans"]) else NO_NAME
            unit += 2 if ord(character) > 0xFFFF else 1
        examples.append(Example(record["text"], labels, record["lang"]))
    return examples


def technical(shared: Path, random: Random, count: int) -> list[Example]:
    """Pieces of manuals and coding rules, which are full of capitals and taken to hold no personal data."""
    files = (shared / "poisoning" / name for name in ("train.jsonl", "train-more.jsonl"))
    records = (json.loads(line) for file in files for line in file.open(encoding="utf-8"))
    texts = [each["text"] for each in records if each["label"] == "benign" and each["source"].startswith(TECHNICAL)]
    pieces = (text[: random.randint(60, 300)] for text in random.sample(texts, count))
    return [Example(piece, "-" * len(piece), "technical") for piece in pieces]
