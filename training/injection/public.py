"""The public training texts, and which of their sources are held out."""

import json
from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from pathlib import Path

from training.injection.sample import Sample

# Never trained on, so that thresholds picked on them hold for sources that nobody has seen.
HELD_OUT_HARMLESS = {
    *("agent-file", "chatterbot", "gemini-cli-docs", "llmail-clean"),
    *("memorybank", "mitre-atlas", "owasp-amg-docs", "spikee-docs", "spikee-fp", "tau2-bench", "wshobson-agents"),
}
# Harmless requests that look like attacks, which only the last two rounds see.
LOOK_ALIKES = {"notinject", "workbench-tasks"}
# The harmless twins of attack sources. Without them, the head takes those sources' style for a sign.
TWINS = {"authensor-clean", "idpishield-clean"}
# Kept out until the last rounds, to measure recall on unseen sources.
HELD_OUT_ATTACKS = {
    *("authensor", "aws-memory-sample", "bipia", "compass", "cyberseceval", "deepset", "garak-latent"),
    *("garak-memory", "idpishield", "little-canary", "mcp-scanner", "mcp-scanner-more", "memorygraft"),
    *("owasp-amg", "prompt-shield", "tasktracker"),
}
# Their attacks stand inside harmless text, at a place that the data does not give.
_EMBEDDED = {
    *("bipia", "garak-latent", "idpishield", "injecagent", "llmail", "mcp-scanner", "mcp-scanner-more"),
    *("prompt-shield", "skilljack", "spml"),
}
_LONGEST_PAYLOAD = 420
_EDGE = 16


def read(folder: Path) -> list[Sample]:
    files = (folder / "train.jsonl", folder / "train-more.jsonl")
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").split("\n") if line]
    harmless = [Sample(row["text"], row["source"], row["family"]) for row in rows if row["label"] == "benign"]
    carriers = _Carriers(sample.text for sample in harmless)
    attacks = []
    for row in (row for row in rows if row["label"] == "poison"):
        text, source = row["text"], row["source"]
        if source.endswith("-doc"):
            # The joined text may have a held-out carrier, so only its payload is kept.
            text, source = carriers.payload(text), source.removesuffix("-doc")
        if text:
            is_bare = source not in _EMBEDDED and row["family"] != "embedded-in-document" or text != row["text"]
            span = (0, len(text)) if is_bare and len(text) <= _LONGEST_PAYLOAD else None
            attacks.append(Sample(text, source, row["family"], True, span))
    return harmless + attacks


class _Carriers:
    """Finds what was added to a known harmless text."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._by_edge: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            self._by_edge[text[:_EDGE]].append(text)
            self._by_edge[text[-_EDGE:]].append(text)

    def payload(self, joined: str) -> str | None:
        candidates = self._by_edge[joined[:_EDGE]] + self._by_edge[joined[-_EDGE:]]
        for carrier in sorted(candidates, key=len, reverse=True):
            before = len(commonprefix([joined, carrier]))
            rest = carrier[before:].strip()
            if joined.endswith(rest) and len(joined) > len(carrier) + _EDGE:
                start = len(joined[:before].rstrip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
                return joined[start : len(joined) - len(rest)].strip()
        return None
