"""Granite's encoder (ModernBERT) as ONNX, in four stages, so that one pass can feed several jobs."""

from collections.abc import Sequence

import numpy as np

from training.graph import HEADS, MICROSOFT, WIDTH, Floats, Graph
from training.published import GRANITE

STAGES = 4
STAGE_LAYERS = 3
MAX_TOKENS = 512
# How far a token sees to each side in a local layer. The first layer of a stage sees everything.
REACH = 64


def is_global(layer: int) -> bool:
    return layer % STAGE_LAYERS == 0


def frequencies(layer: int) -> Floats:
    size = WIDTH // HEADS
    return np.asarray((150_000.0 if is_global(layer) else 160_000.0) ** (-np.arange(0, size, 2) / size), np.float32)


def add_layers(graph: Graph, states: str, layers: Sequence[int]) -> str:
    """Adds the layers whose weights are named `layers.N`."""
    mask = _local_mask(graph, states)
    for layer in layers:
        name = f"layers.{layer}"
        normed = graph.norm(states, f"{name}.attn_norm") if layer else states
        query, key, value = graph.split(graph.linear(normed, f"{name}.attn.Wqkv"), 3)
        rotation = _rotation(graph, layer)
        query, key = (
            graph.op("RotaryEmbedding", x, *rotation, domain=MICROSOFT, num_heads=HEADS) for x in (query, key)
        )
        bias = [] if is_global(layer) else ["", "", mask]
        attended = graph.op("MultiHeadAttention", query, key, value, *bias, domain=MICROSOFT, num_heads=HEADS)
        states = graph.op("Add", states, graph.linear(attended, f"{name}.attn.Wo"))
        signal, gate = graph.split(graph.linear(graph.norm(states, f"{name}.mlp_norm"), f"{name}.mlp.Wi"), 2)
        gated = graph.op("Mul", graph.op("QuickGelu", signal, alpha=1.0, domain=MICROSOFT), gate)
        states = graph.op("Add", states, graph.linear(gated, f"{name}.mlp.Wo"))
    return states


def stage(number: int) -> tuple[Graph, str]:
    """Stage 1 reads rows of the token table. The first token that stage 4 gives is the text's vector."""
    graph = Graph(GRANITE.weights)
    states = graph.norm("states", "embeddings.norm") if number == 1 else "states"
    states = add_layers(graph, states, range((number - 1) * STAGE_LAYERS, number * STAGE_LAYERS))
    return graph, graph.norm(states, "final_norm") if number == STAGES else states


class Encoder:
    """Computes what the product computes, so that a head learns from the states that it will be given."""

    def __init__(self, stages: int = STAGES) -> None:
        self._table = GRANITE.weights["embeddings.tok_embeddings.weight"]
        self._sessions = [graph.session(output) for graph, output in map(stage, range(1, stages + 1))]

    def states(self, ids: Sequence[int]) -> list[Floats]:
        """Each stage's states, [tokens, 384], for ids that include the two markers."""
        rows = self._table[list(ids)]
        scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), np.float32(1e-12)) / np.float32(127)
        states = [(np.round(rows / scales) * scales)[None]]
        for session in self._sessions:
            states += session.run(None, {"states": states[-1]})
        return [values[0] for values in states[1:]]


def _rotation(graph: Graph, layer: int) -> list[str]:
    places = graph.op("Range", graph.constant(0), graph.constant(MAX_TOKENS), graph.constant(1))
    column = graph.op("Unsqueeze", places, graph.constant([1], np.int64))
    angles = graph.op("Mul", column, graph.constant(frequencies(layer)))
    return [graph.constant([0], np.int64), graph.op("Cos", angles), graph.op("Sin", angles)]


def _local_mask(graph: Graph, states: str) -> str:
    count = graph.op("Gather", graph.op("Shape", states), graph.constant(1, np.int64))
    places = graph.op("Range", graph.constant(0, np.int64), count, graph.constant(1, np.int64))
    column = graph.op("Unsqueeze", places, graph.constant([0, 1, 3], np.int64))
    is_far = graph.op("Greater", graph.op("Abs", graph.op("Sub", column, places)), graph.constant(REACH, np.int64))
    return graph.op("Where", is_far, graph.constant(-10_000), graph.constant(0))
