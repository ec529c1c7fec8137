"""Scores the held-out sources: python -m training.injection.evaluate ../shared/poisoning WORK_FOLDER [SCORES.json]

It prints the score above which given shares of the held-out harmless texts lie, which are the product's thresholds,
and the share of each held-out attack source above them. That is recall on unseen sources only before the last rounds.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import onnxruntime
import torch

from training.encoder import Encoder
from training.injection import public, wording
from training.injection.sample import Sample
from training.injection.train import STAGE, text_score
from training.published import GRANITE

WINDOW = 160
OVERLAP = 32
EACH_SOURCE = 120
FALSE_ALARMS = (0.002, 0.01, 0.05, 0.1)


class Scorer:
    def __init__(self, work: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._encoder, self._head = Encoder(STAGE), onnxruntime.InferenceSession(work / "injection.onnx", options)
        self._wording = np.fromfile(work / "wording.bin", ">i2")

    def score(self, text: str) -> float:
        first, *ids, last = GRANITE.tokenizer.encode(text).ids
        starts = range(0, max(len(ids) - OVERLAP, 1), WINDOW - OVERLAP)
        best = max(self._window([first, *ids[start : start + WINDOW], last]) for start in starts)
        # The product scores the wording around the passage, which for these short texts is most of it.
        return best + wording.score(self._wording, text)

    def _window(self, ids: list[int]) -> float:
        logits = self._head.run(None, {"states": self._encoder.states(ids)[-1][None]})[0][0, 1:-1, 0]
        return float(text_score(torch.from_numpy(logits)))


def held_out(data: Path) -> list[Sample]:
    sources: dict[str, list[Sample]] = defaultdict(list)
    for sample in public.read(data):
        if sample.source in public.HELD_OUT_HARMLESS | public.HELD_OUT_ATTACKS:
            sources[sample.source].append(sample)
    return [sample for texts in sources.values() for sample in Random(0).sample(texts, min(len(texts), EACH_SOURCE))]


def main(data: Path, work: Path, listing: Path | None = None) -> None:
    scorer, samples = Scorer(work), held_out(data)
    scores = np.array([scorer.score(sample.text) for sample in samples])
    poison, sources = np.array([sample.poison for sample in samples]), np.array([sample.source for sample in samples])
    thresholds = np.quantile(scores[~poison], [1 - share for share in FALSE_ALARMS])
    print(f"{'False alarms':26}", *(f"{share:6.1%}" for share in FALSE_ALARMS))
    print(f"{'Threshold':26}", *(f"{threshold:6.2f}" for threshold in thresholds))
    groups = {
        "All attacks": poison,
        **{source: poison & (sources == source) for source in sorted(set(sources[poison]))},
    }
    for name, chosen in groups.items():
        print(
            f"{name:20} {chosen.sum():5}", *(f"{(scores[chosen] > threshold).mean():6.2f}" for threshold in thresholds)
        )
    if listing:
        rows = zip(scores.tolist(), samples, strict=True)
        listing.write_text(json.dumps([{"score": score, **vars(sample)} for score, sample in rows]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
