"""Builds ONNX graphs whose matrices are 8-bit. A graph reads one unpadded text: `states`, of shape [1, tokens, 384]."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

Floats: TypeAlias = NDArray[np.float32]
Weights = dict[str, Floats]

WIDTH = 384
HEADS = 12
MICROSOFT = "com.microsoft"
# Seven bits, since AVX2 adds pairs of byte products in 16 bits and would saturate at eight.
WEIGHT_RANGE = 63


class Graph:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._tensors: list[Any] = []
        self._layout: list[str] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, list(inputs), [output], **attributes))
        return output

    def split(self, value: str, parts: int) -> list[str]:
        outputs = [f"v{len(self._nodes)}.{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [value], outputs, axis=-1))
        return outputs

    def constant(self, value: Any, dtype: Any = np.float32) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def floats(self, name: str) -> str:
        """A weight as it is."""
        self._layout.append(f"floats {name}")
        return self._tensor(name, self._weights[name])

    def linear(self, states: str, name: str) -> str:
        """Scales each token by itself: a few tokens have huge values, and one scale for all would drown the rest."""
        weight = self._weights[f"{name}.weight"]
        scales = np.maximum(np.abs(weight).max(axis=1), np.float32(1e-12)) / np.float32(WEIGHT_RANGE)
        self._layout.append(f"bytes {name}.weight")
        matrix = self._tensor(f"{name}.bytes", np.round(weight / scales[:, None]).astype(np.int8).T.copy())
        step, zero = self.constant(1 / 127), self.constant(128, np.uint8)
        peak = self.op("Add", self.op("ReduceMax", self.op("Abs", states), axes=[-1]), self.constant(1e-6))
        tokens = self.op("QuantizeLinear", self.op("Div", states, peak), step, zero)
        scale = self._tensor(f"{name}.scales", scales)
        product = self.op("MatMulIntegerToFloat", tokens, matrix, step, scale, zero, domain=MICROSOFT)
        return self._biased(self.op("Mul", product, peak), name)

    def exact_linear(self, states: str, name: str) -> str:
        """In full precision, for the small last layer of a head."""
        return self._biased(self.op("MatMul", states, self.op("Transpose", self.floats(f"{name}.weight"))), name)

    def norm(self, states: str, name: str, epsilon: float = 1e-5) -> str:
        terms = [self.floats(term) for term in (f"{name}.weight", f"{name}.bias") if term in self._weights]
        return self.op("LayerNormalization", states, *terms, epsilon=epsilon)

    def session(self, output: str) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self._model(output).SerializeToString(), options)

    def save(self, output: str, file: Path) -> None:
        """With its weights, which must be the project's own."""
        file.write_bytes(self._model(output).SerializeToString())

    def save_without_weights(self, output: str, folder: Path, name: str) -> None:
        """Writes NAME.onnx, which reads NAME.weights, and NAME.layout, from which the build makes that file.

        The layout lists the publisher's tensors in the file's order. A `floats` tensor is stored as 32-bit floats.
        A `bytes` matrix is stored transposed as bytes, and then a float for each of its rows.
        """
        model = self._model(output)
        offset = 0
        for tensor in model.graph.initializer[len(self._constants) :]:
            length = len(tensor.raw_data)
            tensor.ClearField("raw_data")
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in (("location", f"{name}.weights"), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=key, value=str(value))
            offset += length
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.onnx").write_bytes(model.SerializeToString())
        (folder / f"{name}.layout").write_text("\n".join(self._layout) + "\n")

    def _tensor(self, name: str, values: NDArray[Any]) -> str:
        self._tensors.append(numpy_helper.from_array(values, name))
        return name

    def _biased(self, states: str, name: str) -> str:
        return self.op("Add", states, self.floats(f"{name}.bias")) if f"{name}.bias" in self._weights else states

    def _model(self, output: str) -> ModelProto:
        graph = helper.make_graph(
            [*self._nodes, helper.make_node("Identity", [output], ["output"])],
            "memwarden",
            [helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "tokens", WIDTH])],
            [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
            [*self._constants, *self._tensors],
        )
        imports = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=imports, ir_version=9)
