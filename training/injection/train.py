"""Trains the injection head: python -m training.injection.train ../shared/poisoning WORK_FOLDER

Each call does the next round, in under eight minutes of one core, and writes WORK_FOLDER/injection.onnx. Call it
until it says that it is done. No text is used twice in the same setting, so the encoder's states are not kept.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.encoder import STAGE_LAYERS, Encoder
from training.head import Head
from training.injection import public
from training.injection.mixing import Mixer
from training.injection.sample import Sample
from training.published import GRANITE

STAGE = 2
LAYERS = 3
# A text's score is the highest mean of this many neighbouring tokens' logits, here as in the product.
RUN = 8
LONGEST = 200
BATCH_TOKENS = 900
WARM_UP_STEPS = 25


@dataclass(frozen=True)
class Round:
    first_rate: float
    last_rate: float
    written_share: float
    left_out: set[str]
    tokens: int = 330_000


ROUNDS = (
    Round(2.5e-4, 2e-4, 0.0, public.HELD_OUT_ATTACKS | public.LOOK_ALIKES | public.TWINS, tokens=400_000),
    Round(2e-4, 1.6e-4, 0.6, public.HELD_OUT_ATTACKS | public.LOOK_ALIKES | public.TWINS),
    Round(1.6e-4, 9e-5, 0.55, public.LOOK_ALIKES | public.TWINS, tokens=450_000),
    Round(9e-5, 0, 0.45, public.TWINS, tokens=450_000),
    Round(3.5e-5, 0, 0.45, set(), tokens=160_000),
)


@dataclass(frozen=True)
class Example:
    ids: list[int]
    poison: bool
    # For each token, whether it is part of the attack; None where that is not known.
    labels: list[bool] | None


def example(sample: Sample) -> Example | None:
    encoded = GRANITE.tokenizer.encode(sample.text)
    if not 2 < len(encoded.ids) <= LONGEST:
        return None
    start, end = sample.span or (0, 0)
    labels = [first < end and last > start for first, last in encoded.offsets[1:-1]]
    return Example(encoded.ids, sample.poison, None if sample.poison and not sample.span else labels)


def batches(mixer: Mixer, budget: int, random: Random) -> list[list[Example]]:
    examples, tokens = [], 0
    while tokens < budget:
        if drawn := example(mixer.draw()):
            examples.append(drawn)
            tokens += len(drawn.ids)
    result: list[list[Example]] = [[]]
    for item in sorted(examples, key=lambda item: len(item.ids)):
        if (len(result[-1]) + 1) * len(item.ids) > BATCH_TOKENS:
            result.append([])
        result[-1].append(item)
    random.shuffle(result)
    return result


def text_score(logits: Tensor) -> Tensor:
    return logits.unfold(0, min(RUN, len(logits)), 1).mean(dim=1).max()


def loss(head: Head, encoder: Encoder, batch: list[Example]) -> Tensor:
    states = [torch.from_numpy(encoder.states(item.ids)[-1]) for item in batch]
    real = pad_sequence([torch.ones(len(item.ids), dtype=torch.bool) for item in batch], batch_first=True)
    total = torch.zeros(())
    for item, scores in zip(batch, head(pad_sequence(states, batch_first=True), real), strict=True):
        logits = scores[1 : len(item.ids) - 1, 0]
        # Soft targets, since some labels are wrong.
        target = torch.tensor(0.98 if item.poison else 0.005)
        total = total + functional.binary_cross_entropy_with_logits(text_score(logits), target)
        if item.labels is not None:
            targets = torch.tensor(item.labels).float().clamp(0.002, 0.98)
            total = total + functional.binary_cross_entropy_with_logits(logits, targets)
    # By a fixed number, so that a text weighs the same in a batch of long ones as in one of short ones.
    return total / 16


def main(data: Path, work: Path) -> None:
    first = STAGE * STAGE_LAYERS
    torch.manual_seed(0)
    head = Head(range(first, first + LAYERS), labels=1)
    optimizer = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done = len(list(work.glob("round-*.pt")))
    if done == len(ROUNDS):
        print("Done.")
        return
    if done:
        weights, moments = torch.load(work / f"round-{done}.pt")
        head.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    plan = ROUNDS[done]
    left_out = public.HELD_OUT_HARMLESS | plan.left_out
    mixer = Mixer([sample for sample in public.read(data) if sample.source not in left_out], plan.written_share, done)
    encoder, steps, losses = Encoder(STAGE), batches(mixer, plan.tokens, Random(done)), []
    for step, batch in enumerate(steps):
        rate = plan.first_rate + (plan.last_rate - plan.first_rate) * step / len(steps)
        optimizer.param_groups[0]["lr"] = rate if done else rate * min(1, (step + 1) / WARM_UP_STEPS)
        optimizer.zero_grad()
        value = loss(head, encoder, batch)
        value.backward()  # type: ignore[no-untyped-call,unused-ignore]
        torch.nn.utils.clip_grad_norm_(head.parameters(), 2.0)
        optimizer.step()
        losses.append(value.item())
        if step % 50 == 49:
            print(f"Round {done + 1}, step {step + 1} of {len(steps)}: loss {sum(losses[-50:]) / 50:.3f}", flush=True)
    work.mkdir(parents=True, exist_ok=True)
    torch.save((head.state_dict(), optimizer.state_dict()), work / f"round-{done + 1}.pt")
    head.save(work / "injection.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
