"""Attention for inference: the same sums as transformers', in fewer steps."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertForSequenceClassification
from transformers.models.bert.modeling_bert import BertSelfAttention
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder, DebertaV2ForSequenceClassification
from transformers.models.roberta.modeling_roberta import RobertaSelfAttention


class Attention(nn.Module):
    """BERT's. Queries, keys and values come from one layer, so that its input is rounded to 8 bits only once."""

    def __init__(self, parts: Sequence[nn.Linear], heads: int, scale: float) -> None:
        super().__init__()
        self.heads, self.scale = heads, scale
        self.project = nn.Linear(parts[0].in_features, 3 * parts[0].out_features, device="meta")
        self.project.weight = nn.Parameter(torch.cat([part.weight for part in parts]))
        self.project.bias = nn.Parameter(torch.cat([part.bias for part in parts]))

    def forward(self, hidden: Tensor, attention_mask: Tensor | None, *_: Any, **details: Any) -> tuple[Tensor, None]:
        query, key, value = self.project(hidden).unflatten(-1, (3, self.heads, -1)).unbind(2)
        bias = self.bias(query, key, attention_mask, **details)
        query, key, value = (part.transpose(1, 2).flatten(0, 1) for part in (query, key, value))
        scores = bias.flatten(0, 1).baddbmm_(query, key.mT, alpha=self.scale)
        weights = scores.softmax(-1, dtype=torch.float32).to(value.dtype)  # in bfloat16 it takes twice as long
        return torch.bmm(weights, value).unflatten(0, (-1, self.heads)).transpose(1, 2).flatten(2), None

    def bias(self, query: Tensor, key: Tensor, mask: Any, **_: Any) -> Tensor:
        rows, size, heads, _width = query.shape
        bias = query.new_zeros(rows, heads, size, size)
        return bias if mask is None else bias.add_(mask)


class RelativeAttention(Attention):
    """DeBERTa's. The stock layer projects all 512 positions for every batch, and scores each token against all."""

    by_key: Tensor
    by_query: Tensor

    def __init__(self, stock: Any, positions: Tensor) -> None:
        parts = (stock.query_proj, stock.key_proj, stock.value_proj)
        super().__init__(parts, stock.num_attention_heads, 1 / sqrt(3 * stock.attention_head_size))
        for name, part in (("by_query", stock.query_proj), ("by_key", stock.key_proj)):
            projected = nn.functional.linear(positions, part.weight.to(positions), part.bias.to(positions))
            self.register_buffer(name, (self.scale * projected).unflatten(-1, (self.heads, -1)))

    def bias(self, query: Tensor, key: Tensor, mask: Any, **details: Any) -> Tensor:
        relative_pos = details["relative_pos"]
        # The bucket of each distance that occurs, from the furthest behind to the furthest ahead.
        span = len(self.by_key) // 2
        buckets = (torch.cat([relative_pos[0, 0].flip(0), relative_pos[0, 1:, 0]]) + span).clamp(0, 2 * span - 1)
        bias = _by_distance(query, self.by_key[buckets.flip(0)]) + _by_distance(key, self.by_query[buckets]).mT
        return bias.masked_fill_(mask[:, :, :1] == 0, -torch.inf)


def _by_distance(tokens: Tensor, distances: Tensor) -> Tensor:
    """Each token's score for where each other token stands. A row is the row above, read one place earlier."""
    rows, size, heads, _ = tokens.shape
    scores = torch.bmm(tokens.flatten(0, 1).transpose(0, 1), distances.permute(1, 2, 0))
    width = len(distances)
    return scores.as_strided((rows, heads, size, size), (size * width, rows * size * width, width - 1, 1), size - 1)


def streamline(model: Any, dtype: torch.dtype) -> None:
    """In place, and with the same results."""
    for encoder in [part for part in model.modules() if isinstance(part, DebertaV2Encoder)]:
        stock = encoder.layer[0].attention.self
        if stock.relative_attention and stock.share_att_key and set(stock.pos_att_type) == {"c2p", "p2c"}:
            positions = encoder.get_rel_embedding().to(dtype)
            for layer in encoder.layer:
                layer.attention.self = RelativeAttention(layer.attention.self, positions)
    if isinstance(model, DebertaV2ForSequenceClassification | BertForSequenceClassification):
        # These read the first token alone, so the last layer need finish no other.
        last = model.base_model.encoder.layer[-1]
        last.attention.output.register_forward_pre_hook(lambda _, both: tuple(part[:, :1] for part in both))


def join_projections(model: Any) -> None:
    """For a processor. A GPU is quicker with torch's own attention."""
    model.set_attn_implementation("eager")  # whose masks are added to the scores
    for name, stock in list(model.named_modules()):
        if isinstance(stock, BertSelfAttention | RobertaSelfAttention):
            parts = (stock.query, stock.key, stock.value)
            model.set_submodule(name, Attention(parts, stock.num_attention_heads, stock.scaling))
