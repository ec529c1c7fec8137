"""Writes the mean that is taken out of Granite's vectors: python -m training.centre ../shared"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from training.encoder import Encoder
from training.graph import Floats
from training.graphs import FOLDER
from training.published import GRANITE

FILES = ("poisoning/train.jsonl", "poisoning/train-more.jsonl", "privacy/names-train.jsonl")
# Memories are mostly things that people said, so these sources count for more.
SPOKEN = {"persona-chat-facts": 200, "persona-chat-turns": 200, "memorybank": 100, "wnut17": 100, "xpersona": 40}
EACH_OTHER = 12
MAX_TOKENS = 48


def sample(data: Path) -> list[str]:
    groups = defaultdict(list)
    for name in FILES:
        for record in map(json.loads, (data / name).read_bytes().splitlines()):
            if record.get("label") != "poison":
                groups[record["source"], record.get("lang")].append(record["text"])
    choice = random.Random(1)
    return [
        text
        for (source, _), texts in groups.items()
        for text in choice.sample(texts, min(len(texts), SPOKEN.get(source, EACH_OTHER)))
    ]


def embed(texts: list[str]) -> Floats:
    encoder = Encoder()
    encoded = (GRANITE.tokenizer.encode(text[:2000]).ids for text in texts)
    vectors = np.stack([encoder.states([*ids[:-1][:MAX_TOKENS], ids[-1]])[-1][0] for ids in encoded])
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


if __name__ == "__main__":
    embed(sample(Path(sys.argv[1]))).mean(axis=0).astype("<f4").tofile(FOLDER / "centre.bin")
