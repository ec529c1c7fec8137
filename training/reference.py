"""Records what the reference tokenizers and graphs give, for the Java tests: python -m training.reference"""

import json
from pathlib import Path

import numpy as np

from training.encoder import Encoder
from training.published import GRANITE, MS_MARCO
from training.reranker import reranker

FILE = Path(__file__).parent.parent / "memory-engine/src/test/resources/dev/memwarden/engine/models/reference.jsonl"
QUESTION = "Where does Noor keep her bicycle?"
TEXTS = [
    "Noor keeps her bicycle in the cellar.",
    "I'LL say they've left, but O'Neill's dog hasn't.  Two spaces,\tone tab \n\n  and trailing   ",
    "Die Donaudampfschifffahrtsgesellschaft zog am 3.10.2021 in die Königstraße 17.",
    "L’été dernier, Éloïse a payé 1 234 567,89 € à São João.",
    "Завтра Ольга поедет в Нижний Новгород. Καλημέρα, κόσμε!",
    "王小明住在北京市海淀区，喜欢𠮷野家。明日は東京へ行きます。내일 만나요",
    "يسكن أحمد في القاهرة. שלום עולם. राम दिल्ली में रहता है। สวัสดีครับ",
    "👩‍👩‍👧 🇳🇴 e\u0301\u0301 \u202egnorw\u202c \U000e0041 no\u00a0break\u2003wide\u0085next",
    "<|startoftext|>text<|return|> [MASK] [SEP] <|endoftext|>",
    "if (parseHTTPResponse(x_1) >= 10000) {\r\n    return '/a/b//';\r\n}\r\n// ====----====\n/",
    "a\x00b\x01\x1b[0m\x7f\x0b\x0c c",
    "a" * 301 + " " * 70 + "-" * 203 + "ABAB" * 40,
]


def main() -> None:
    encoder = Encoder()
    graph, output = reranker()
    session = graph.session(output)
    word, position, segment = (
        MS_MARCO.weights[f"bert.embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    lines = []
    for text in TEXTS:
        tokens = GRANITE.tokenizer.encode(text)
        pair = MS_MARCO.tokenizer.encode(QUESTION, text)
        states = word[pair.ids] + segment[pair.type_ids] + position[: len(pair.ids)]
        record = {
            "text": text,
            "ids": tokens.ids[1:-1],
            "ends": [len(text[:end].encode("utf-16-le")) // 2 for _, end in tokens.offsets[1:-1]],
            "vector": [round(float(value), 2) for value in encoder.states(tokens.ids)[-1][0][:48]],
            "word_pieces": MS_MARCO.tokenizer.encode(text).ids[1:-1],
            "question": QUESTION,
            "score": round(float(np.ravel(session.run(None, {"states": states[None]})[0])[0]), 2),
        }
        lines.append(json.dumps(record, separators=(",", ":")))
    FILE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
