"""The cross-encoder (BERT) as ONNX. It reads the sum of each token's word, position and segment rows."""

import numpy as np

from training.graph import HEADS, MICROSOFT, Graph
from training.published import MS_MARCO

LAYERS = 6
EPSILON = 1e-12


def reranker() -> tuple[Graph, str]:
    graph = Graph(MS_MARCO.weights)
    states = graph.norm("states", "bert.embeddings.LayerNorm", EPSILON)
    for layer in range(LAYERS):
        name = f"bert.encoder.layer.{layer}"
        key, value = (graph.linear(states, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if layer == LAYERS - 1:
            # Only the first token is scored, so the last layer need not compute the others.
            states = graph.op("Gather", states, graph.constant([0], np.int64), axis=1)
        query = graph.linear(states, f"{name}.attention.self.query")
        attended = graph.op("MultiHeadAttention", query, key, value, domain=MICROSOFT, num_heads=HEADS)
        states = _add_and_norm(graph, states, attended, f"{name}.attention.output")
        inner = graph.op("Gelu", graph.linear(states, f"{name}.intermediate.dense"), domain=MICROSOFT)
        states = _add_and_norm(graph, states, inner, f"{name}.output")
    return graph, graph.exact_linear(graph.op("Tanh", graph.linear(states, "bert.pooler.dense")), "classifier")


def _add_and_norm(graph: Graph, states: str, change: str, name: str) -> str:
    return graph.norm(graph.op("Add", states, graph.linear(change, f"{name}.dense")), f"{name}.LayerNorm", EPSILON)
