"""Writes the published models' graphs, which hold no weights: python -m training.graphs"""

from pathlib import Path

from training import encoder
from training.reranker import reranker

FOLDER = Path(__file__).parent.parent / "memory-engine/src/main/resources/dev/memwarden/engine/models/graphs"


def main() -> None:
    graphs = {f"encoder-{number}": encoder.stage(number) for number in range(1, encoder.STAGES + 1)}
    for name, (graph, output) in {**graphs, "reranker": reranker()}.items():
        graph.save_without_weights(output, FOLDER, name)


if __name__ == "__main__":
    main()
