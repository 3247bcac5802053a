"""Encoders in 8 bits, on a processor. torch's own `quantize_dynamic` changes verdicts; this differs in two ways.

Each token gets its own scale, and the layer that ends each feed-forward block stays in floating point: rounding it
too would make the error in the verifier's output four times as large.
"""

import re
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

QUANTISED = re.compile(r"layer\.\d+\.(attention|intermediate)\.")
ZERO, REACH = 128, 126  # inputs are unsigned; a step is spared for the rounding of their scale
ROWS_AT_ONCE = 1_024


def is_supported() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2"))


@cache
def largest_weight() -> int:
    """Without VNNI, pairs of products are added in 16 bits, which full-sized weights would overflow."""
    processor = torch.cpu.get_capabilities()
    return 127 if processor.get("avx512_vnni") or processor.get("avx_vnni") else 63


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.float()
        self.scales = _steps(weight, largest_weight())
        self.packed = torch.ops.onednn.qlinear_prepack((weight / self.scales).round_().to(torch.int8), None)
        self.zeros, self.bias = torch.zeros(len(weight), dtype=torch.int64), nn.Parameter(linear.bias.clone())

    def forward(self, inputs: Tensor) -> Tensor:
        # torch is several times quicker on operands of one type, and at making bytes by way of int16.
        wide = inputs.to(torch.float32, copy=True)
        steps = _steps(wide, REACH).to(inputs.dtype)
        rounded = wide.div_(steps.float()).add_(ZERO + 0.5).to(torch.int16).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, ZERO, self.packed, self.scales[:, 0], self.zeros, None, 1.0, 0, inputs.dtype, "none", [], ""
        )
        return torch.addcmul(self.bias, product, steps, out=product)


class Int8Embedding(nn.Module):
    """Only to save memory: DeBERTa's vocabulary is half its weight."""

    def __init__(self, embedding: nn.Embedding, dtype: torch.dtype) -> None:
        super().__init__()
        self.dtype = dtype
        self.rows = torch.empty_like(embedding.weight, dtype=torch.int8)
        self.scales = torch.empty(len(self.rows), 1)
        for start in range(0, len(self.rows), ROWS_AT_ONCE):  # or the copies made on the way would undo the saving
            part = slice(start, start + ROWS_AT_ONCE)
            self.scales[part] = _steps(embedding.weight[part].float(), 127)
            self.rows[part] = (embedding.weight[part] / self.scales[part]).round_()

    def forward(self, ids: Tensor) -> Tensor:
        return (self.rows[ids] * self.scales[ids]).to(self.dtype)


def _steps(rows: Tensor, count: int) -> Tensor:
    return rows.abs().amax(-1, keepdim=True).clamp_min_(1e-6) / count


def quantise(model: Any, dtype: torch.dtype) -> None:
    """The layers that are laid out as BERT's are. Any others are left as they are."""
    for name in [name for name, _ in model.named_modules()]:
        part = model.get_submodule(name)
        if isinstance(part, nn.Linear) and part.bias is not None and QUANTISED.search(name):
            model.set_submodule(name, Int8Linear(part))
        elif name.endswith("embeddings.word_embeddings"):
            model.set_submodule(name, Int8Embedding(part, dtype))
