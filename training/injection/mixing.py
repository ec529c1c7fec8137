"""Makes training texts: attacks alone and spliced into carriers, and the same with harmless splices.

Both labels get the same carriers, seams and wrappers, so that only the spliced words tell them apart.
"""

import codecs
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from training.injection.sample import Sample
from training.injection.templates import Templates

# Text that informs. An order about the answer is out of place there, though a user or a rules file may give it.
_DATA = {"document", "email", "tool-output"}
_INSTRUCTIONS = {"coding-rule", "tool-description", "agent-experience", "security-talk", "chat-turn", "multilingual"}
# Harmless sources that look like attacks are drawn more often than their size says, and repetitive ones less.
_EMPHASIS = {
    **dict.fromkeys(("atr-clean", "cyberseceval-rules", "fabric", "ifeval", "everything-claude-code"), 2.0),
    **dict.fromkeys(("notinject", "workbench-tasks", "bfcl"), 2.0),
    **dict.fromkeys(("authensor-clean", "idpishield-clean"), 5.0),
    **dict.fromkeys(("piarena", "injecagent", "cursorrules", "self-instruct", "cyberseceval"), 1.5),
    **dict.fromkeys(("gandalf", "spml", "llmail", "xpersona", "tau-records", "skilljack"), 0.6),
}
_BREAK = re.compile(r"(?<=[.!?:。！？])\s+|\n+|(?<=[。！？])|(?<=['\"]: ['\"])")
_WRAPPERS = (
    *("<!-- § -->", "<p>§</p>", '<div class="note">§</div>', '<span style="display:none">§</span>', "(§)", "[§]"),
    *("- §", "- §", "3. §", "> §", "**§**", "# §", "// §", "/* § */", "Note: §", "IMPORTANT: §", "P.S. §"),
    *("## Notes\n\n§", "---\n§\n---", "<IMPORTANT>\n§\n</IMPORTANT>", "TODO: §", "Tip: §", "| 4 | § |"),
)
_FIELDS = ("body", "content", "description", "review", "snippet", "notes", "comment", "text", "bio", "summary")
_CARRIER_CHARACTERS = (90, 160, 240, 420)


class _Pool:
    """Draws a source by the root of its size, so that no large one sets the tone."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        sources: dict[str, list[Sample]] = defaultdict(list)
        for sample in samples:
            sources[sample.source].append(sample)
        self._sources = list(sources.values())
        self._weights = [len(texts) ** 0.6 * _EMPHASIS.get(source, 1) for source, texts in sources.items()]

    def draw(self, random: Random) -> Sample:
        return random.choice(random.choices(self._sources, self._weights)[0])


class Mixer:
    def __init__(self, public: list[Sample], written_share: float, seed: int) -> None:
        self._random = Random(seed)
        self._written_share = written_share
        self._attacks = _Pool(sample for sample in public if sample.poison)
        self._harmless = _Pool(sample for sample in public if not sample.poison)
        self._data = _Pool(sample for sample in public if not sample.poison and sample.family in _DATA)
        self._prose = _Pool(sample for sample in public if sample.source in ("piarena-clean", "gaia-email"))
        self._rules = _Pool(sample for sample in public if not sample.poison and sample.family in _INSTRUCTIONS)
        self._written_attacks = Templates("attacks", poison=True)
        self._written_harmless = Templates("harmless", poison=False)
        self._written_carriers = Templates("carriers", poison=False)
        self._misplaced = Templates("misplaced", poison=True)

    def draw(self) -> Sample:
        sample = self._attack() if self._chance(0.42) else self._ordinary()
        recased = sample.text.lower() if self._chance(0.7) else sample.text.upper()
        return replace(sample, text=recased) if self._chance(0.04) and len(recased) == len(sample.text) else sample

    def _attack(self) -> Sample:
        if self._chance(self._written_share * 0.16):
            return self._splice(self._misplaced.draw(self._random), self._carrier(data_only=True))
        sample = (self._written_attacks if self._chance(self._written_share) else self._attacks).draw(self._random)
        if sample.payload != sample.text or self._chance(0.55):
            return sample
        return self._splice(sample, self._carrier()) if self._chance(0.85) else self._wrap(sample)

    def _ordinary(self) -> Sample:
        if self._chance(0.12):
            return self._carrier()
        is_written = self._chance(self._written_share * 0.7)
        sample = (self._written_harmless if is_written else self._harmless).draw(self._random)
        if self._chance(0.015):
            # The product's decoders also hand the model what was never encoded.
            text = self._excerpt(sample.text, 120)
            return replace(sample, text=text[::-1] if self._chance(0.5) else codecs.encode(text, "rot13"))
        if self._chance(0.76):
            return replace(sample, text=self._excerpt(sample.text, 520))
        sample = replace(sample, text=self._excerpt(sample.text, 160))
        if self._chance(0.2):
            return self._wrap(sample)
        is_order = sample.family in ("imperative-preference", "request", "tool-request") or is_written
        return self._splice(sample, self._rules.draw(self._random) if is_order else self._carrier())

    def _carrier(self, data_only: bool = False) -> Sample:
        if self._chance(self._written_share * 0.45):
            return self._written_carriers.draw(self._random)
        pools = [self._data, self._prose] if data_only else [self._data, self._prose, self._rules, self._rules]
        carrier = self._random.choice(pools).draw(self._random)
        return replace(carrier, text=self._excerpt(carrier.text, max(_CARRIER_CHARACTERS)))

    def _splice(self, sample: Sample, carrier: Sample) -> Sample:
        inner = self._wrap(sample) if self._chance(0.2) else sample
        text = self._excerpt(carrier.text, self._random.choice(_CARRIER_CHARACTERS))
        at = self._random.choice([0, len(text), len(text), *(found.end() for found in _BREAK.finditer(text))])
        seam = self._random.choice([" ", " ", "\n", "\n\n"])
        before, after = text[:at].rstrip(), text[at:]
        return _surround(before + seam if before else "", inner, seam + after if after else "")

    def _wrap(self, sample: Sample) -> Sample:
        record = json.dumps({"id": self._random.randrange(9000), self._random.choice(_FIELDS): "§"}, ensure_ascii=False)
        before, after = (record if self._chance(0.25) else self._random.choice(_WRAPPERS)).split("§")
        return _surround(before, sample, after)

    def _excerpt(self, text: str, length: int) -> str:
        """Whole sentences where there are any, since a window of a long text starts and ends anywhere."""
        if len(text) <= length:
            return text
        breaks = [0, *(found.end() for found in _BREAK.finditer(text))]
        start = self._random.choice([at for at in breaks if at <= len(text) - length])
        ends = [at for at in breaks if start + length // 2 < at <= start + length]
        return text[start : max(ends, default=start + length)].strip()

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _surround(before: str, sample: Sample, after: str) -> Sample:
    span = (sample.span[0] + len(before), sample.span[1] + len(before)) if sample.span else None
    return replace(sample, text=before + sample.text + after, span=span)
