"""Trains the personal-data head: python -m training.personal.train SHARED CHECKPOINT [--until ROUND]

It goes on from the checkpoint if there is one. A round takes about seven minutes on one core.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from training.encoder import MAX_TOKENS, Encoder
from training.head import Head
from training.personal.examples import LABELS, NO_NAME, Example, corpus, technical
from training.personal.written import Written
from training.published import GRANITE

MODEL = Path(__file__).parents[2] / "memory-engine/src/main/resources/dev/memwarden/engine/personal/pii/personal.onnx"
# A linear probe finds names best after the second stage.
STAGE = 2
LAYERS = (6, 7, 8)
ROUNDS = 3
FILLINGS = 8
RATE = 3e-4
BATCH_TOKENS = 640
CODES = {letter: code for code, letter in enumerate([*LABELS, NO_NAME])}
PADDING = -1

Tokens = tuple[list[int], list[int]]


def examples(shared: Path, number: int, random: Random) -> list[Example]:
    """A round has every other sentence with a name, a quarter of those without, and the written texts."""
    chosen = [
        each
        for place, each in enumerate(corpus(shared))
        if (place + number) % ((1 if "P" in each.labels else 2) * (1 if each.language == "en" else 2)) == 0
    ]
    written = Written(random)
    fillings = (each for _ in range(FILLINGS) for each in written.examples())
    return [*chosen, *fillings, *technical(shared, random, 500)]


def varied(examples: list[Example], random: Random) -> list[Example]:
    """As people type: some texts in one case or with no full stop, and some of several sentences."""
    random.shuffle(examples)
    texts: list[Example] = []
    for each in sorted(examples, key=lambda example: example.language):
        chance = random.random()
        if chance < (0.16 if each.language == "en" else 0.05):
            each = each.recased(each.text.lower())
        elif chance > 0.985:
            each = each.recased(each.text.upper())
        if each.text.endswith(".") and random.random() < 0.15:
            each = Example(each.text[:-1], each.labels[:-1], each.language)
        if texts and random.random() < (0.8 if len(texts) % 14 == 0 else 0.1) and len(texts[-1].text) < 700:
            each = texts.pop().then(random.choice([" ", "\n", "\n\n"]) if each.text.endswith(".") else "\n", each)
        texts.append(each)
    return texts


def tokens(example: Example) -> Tokens:
    """A token has the label of its first labelled character, since it may begin with a space or end with a comma."""
    encoding = GRANITE.tokenizer.encode(example.text)
    covered = (example.labels[start:end] or "-" for start, end in encoding.offsets)
    codes = [CODES[(labels.strip("-" + NO_NAME) or labels)[0]] for labels in covered]
    return encoding.ids[:MAX_TOKENS], codes[:MAX_TOKENS]


def batches(texts: list[Tokens], random: Random) -> list[list[Tokens]]:
    result: list[list[Tokens]] = [[]]
    for text in sorted(texts, key=lambda text: len(text[0]) + 3 * random.random()):
        if len(text[0]) * (len(result[-1]) + 1) > BATCH_TOKENS:
            result.append([])
        result[-1].append(text)
    random.shuffle(result)
    return result


def loss(scores: Tensor, codes: Tensor) -> Tensor:
    """Where only names were marked, another kind is allowed but less likely than nothing."""
    allowed = torch.cat((torch.eye(len(LABELS)), torch.tensor([[1.0, 0.0] + [0.2] * (len(LABELS) - 2)])))
    real = codes != PADDING
    return -(scores[real].log_softmax(-1) + allowed[codes[real]].log()).logsumexp(-1).sum() / BATCH_TOKENS


def train(head: Head, optimizer: torch.optim.Optimizer, shared: Path, number: int) -> None:
    random = Random(number)
    torch.manual_seed(number)
    encoder = Encoder(STAGE)
    steps = batches([tokens(each) for each in varied(examples(shared, number, random), random)], random)
    print(f"Round {number + 1}: {sum(len(ids) for batch in steps for ids, _ in batch):,} tokens", flush=True)
    total = 0.0
    for step, batch in enumerate(steps):
        share = np.interp(number + step / len(steps), (0, 0.08, 1.15, 2, ROUNDS), (0.02, 1, 1, 0.7, 0))
        optimizer.param_groups[0]["lr"] = RATE * float(share)
        states = pad_sequence([torch.from_numpy(encoder.states(ids)[-1]) for ids, _ in batch], batch_first=True)
        codes = pad_sequence([torch.tensor(codes) for _, codes in batch], batch_first=True, padding_value=PADDING)
        error = loss(head(states, codes != PADDING), codes)
        optimizer.zero_grad()
        error.backward()  # type: ignore[no-untyped-call,unused-ignore]
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        optimizer.step()
        total += error.item()
        if step % 50 == 49:
            print(f"{step + 1} of {len(steps)}: loss {total / 50:.4f}", flush=True)
            total = 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder of the data sets")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--until", type=int, default=ROUNDS, help="stop after this round")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    head = Head(LAYERS, len(LABELS))
    optimizer = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), fused=True)
    first = 0
    if arguments.checkpoint.exists():
        first, weights, moments = torch.load(arguments.checkpoint)
        head.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for number in range(first, arguments.until):
        train(head, optimizer, arguments.shared, number)
        torch.save((number + 1, head.state_dict(), optimizer.state_dict()), arguments.checkpoint)
    head.save(MODEL)


if __name__ == "__main__":
    main()
