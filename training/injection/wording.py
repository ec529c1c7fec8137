"""Trains the score of a text's letter groups: python -m training.injection.wording ../shared/poisoning WORK_FOLDER

It is weak alone, but errs elsewhere than the head, so their sum finds more at the same rate of false alarms.
"""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from training.injection import public
from training.injection.mixing import Mixer
from training.injection.sample import Sample

BITS = 18
TEXTS = 30_000
# Its weight beside the head's score, picked on the held-out sources.
SHARE = 0.7
SCALE = 1000


def groups(text: str) -> NDArray[np.uint32]:
    """The hashes of its runs of three to five UTF-16 units, as `Wording.java` makes them."""
    spaced = re.sub(r"\s+", " ", f" {text.lower()} ", flags=re.ASCII)
    units = np.frombuffer(spaced.encode("utf-16-le", "surrogatepass"), np.uint16).astype(np.uint32)
    hashes, found = np.zeros_like(units), []
    for length in range(1, 6):
        hashes = (hashes[: max(len(units) - length + 1, 0)] + units[length - 1 :]) * np.uint32(0x9E3779B1)
        found.append(hashes >> (32 - BITS))
    return np.unique(np.concatenate(found[2:]))


def fit(samples: Sequence[Sample]) -> NDArray[np.int16]:
    """In thousandths: the bias, each group's weight, then each group's rarity."""
    rows = [groups(sample.text) for sample in samples]
    starts = np.cumsum([0, *map(len, rows)])
    present = csr_matrix((np.ones(starts[-1]), np.concatenate(rows), starts), (len(rows), 1 << BITS))
    rarity = TfidfTransformer().fit(present)
    model = LogisticRegression(C=10, solver="liblinear", dual=True, random_state=0)
    model.fit(rarity.transform(present), [sample.poison for sample in samples])
    values = np.concatenate([model.intercept_ * SHARE, model.coef_[0] * SHARE, rarity.idf_])
    return np.asarray(np.round(values * SCALE), np.int16)


def score(values: NDArray[np.int16], text: str) -> float:
    found = groups(text)
    weights, rarities = values[1 + found] / SCALE, values[1 + (1 << BITS) + found] / SCALE
    return float(values[0] / SCALE + weights @ rarities / max(float(np.linalg.norm(rarities)), 1))


def main(data: Path, work: Path) -> None:
    mixer = Mixer([sample for sample in public.read(data) if sample.source not in public.HELD_OUT_HARMLESS], 0.5, 0)
    fit([mixer.draw() for _ in range(TEXTS)]).astype(">i2").tofile(work / "wording.bin")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
