"""The published models, at the revisions that the build pins."""

from dataclasses import dataclass
from functools import cached_property

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from training.graph import Weights


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str

    def file(self, name: str) -> str:
        return str(hf_hub_download(self.repository, name, revision=self.revision))

    @cached_property
    def weights(self) -> Weights:
        return {name: tensor.float().numpy() for name, tensor in load_file(self.file("model.safetensors")).items()}

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(self.file("tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A marker that a text spells out is text, here as in the product.
        tokenizer.encode_special_tokens = True
        return tokenizer


GRANITE = Published("ibm-granite/granite-embedding-97m-multilingual-r2", "d0638e6c9b1f30388df3fd3187951b547c422883")
MS_MARCO = Published("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
