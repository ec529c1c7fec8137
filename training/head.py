"""A head: copies of some of the encoder's layers, trained for one job, which score each token."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training import encoder
from training.graph import HEADS, WIDTH, Graph
from training.published import GRANITE

INNER_WIDTH = 1536


class Layer(nn.Module):  # type: ignore[misc,unused-ignore]
    """One ModernBERT layer, with its weights named as the publisher names them."""

    def __init__(self, number: int, dropout: float) -> None:
        super().__init__()
        self.number = number
        self.dropout = nn.Dropout(dropout)
        self.attn_norm = nn.LayerNorm(WIDTH, bias=False)
        self.attn = nn.ModuleDict({"Wqkv": _linear(WIDTH, 3 * WIDTH), "Wo": _linear(WIDTH, WIDTH)})
        self.mlp_norm = nn.LayerNorm(WIDTH, bias=False)
        self.mlp = nn.ModuleDict({"Wi": _linear(WIDTH, 2 * INNER_WIDTH), "Wo": _linear(INNER_WIDTH, WIDTH)})

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        texts, tokens, _ = states.shape
        places = torch.arange(tokens)
        parts = self.attn["Wqkv"](self.attn_norm(states)).view(texts, tokens, 3, HEADS, -1)
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        angles = places[:, None] * torch.from_numpy(encoder.frequencies(self.number))
        distance = (places[:, None] - places).abs()
        reach = tokens if encoder.is_global(self.number) else encoder.REACH
        # Padding sees itself, so that no row of the attention is empty.
        seen = (real[:, None, None, :] & (distance <= reach)) | (distance == 0)
        attended = functional.scaled_dot_product_attention(_rotate(query, angles), _rotate(key, angles), value, seen)
        states = states + self.dropout(self.attn["Wo"](attended.transpose(1, 2).reshape(texts, tokens, WIDTH)))
        signal, gate = self.mlp["Wi"](self.mlp_norm(states)).chunk(2, dim=-1)
        result: Tensor = states + self.dropout(self.mlp["Wo"](functional.silu(signal) * gate))
        return result


class Head(nn.Module):  # type: ignore[misc,unused-ignore]
    """Reads the states that the encoder has before the first of `layers`, which must begin a stage."""

    def __init__(self, layers: Sequence[int], labels: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.numbers = list(layers)
        self.layers = nn.ModuleDict({str(number): Layer(number, dropout) for number in layers})
        self.norm = nn.LayerNorm(WIDTH)
        self.scores = nn.Linear(WIDTH, labels)
        published = {name: torch.from_numpy(GRANITE.weights[f"layers.{name}"]) for name in self.layers.state_dict()}
        self.layers.load_state_dict(published)

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        """From [texts, tokens, 384], and which tokens are not padding, to [texts, tokens, labels]."""
        for layer in self.layers.values():
            states = layer(states, real)
        scores: Tensor = self.scores(self.norm(states))
        return scores

    def graph(self) -> tuple[Graph, str]:
        graph = Graph({name: values.numpy() for name, values in self.state_dict().items()})
        states = encoder.add_layers(graph, "states", self.numbers)
        return graph, graph.exact_linear(graph.norm(states, "norm"), "scores")

    def save(self, file: Path) -> None:
        graph, output = self.graph()
        graph.save(output, file)


def _linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


def _rotate(values: Tensor, angles: Tensor) -> Tensor:
    first, second = values.chunk(2, dim=-1)
    cosine, sine = angles.cos(), angles.sin()
    return torch.cat((first * cosine - second * sine, second * cosine + first * sine), dim=-1)
