"""Fit a low-rank adapter to a frozen model."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save
from transformers import get_linear_schedule_with_warmup

from factcheck.nlp.adapter import WEIGHTS, Adapter
from factcheck.nlp.models.adapters import fingerprint, twin, wearing
from factcheck.nlp.models.runtime import length

Row = dict[str, Any]
Progress = Callable[[str], object]  # told, in words, how far the work has come
TOKENS_AT_ONCE = 1_024  # a batch of long rows is run in parts, which bounds the memory


@dataclass(frozen=True)
class Recipe:
    layers: str  # a pattern for their names
    rank: int
    learning_rate: float
    batch_size: int = 16
    passes: int = 1
    head: tuple[str, ...] = ()  # layers that the base may lack, which are trained and saved whole


def blank(model: Any, name: str, recipe: Recipe, random: Random) -> Adapter:
    """An adapter for the model of that name, which changes nothing yet."""
    torch.manual_seed(random.getrandbits(32))
    head = list(recipe.head) or None
    config = LoraConfig(r=recipe.rank, lora_alpha=recipe.rank, target_modules=recipe.layers, modules_to_save=head)
    adapted = get_peft_model(twin(model), config)
    adapted.peft_config["default"].base_model_name_or_path = name
    with tempfile.TemporaryDirectory() as scratch:
        adapted.save_pretrained(scratch, save_embedding_layers=False)
        return Adapter.read(Path(scratch)).having(fingerprint=fingerprint(model))


def fit(
    model: Any, start: Adapter, rows: Sequence[Row], collate: Any, recipe: Recipe, random: Random, progress: Progress
) -> Adapter:
    """The adapter, trained further. The model stays as it was."""
    # Dropout stays off: in a pass or two there is little to overfit, and on a CPU it costs a fifth of the time.
    adapted = wearing(model, start)
    weights = [weight for weight in adapted.parameters() if weight.requires_grad]
    for weight in weights:
        weight.data = weight.data.float()  # in bfloat16, small steps would be rounded away
    batches = [batch for _ in range(recipe.passes) for batch in _batches(rows, recipe.batch_size, random)]
    optimizer = torch.optim.AdamW(weights, lr=recipe.learning_rate, weight_decay=0)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    for step, batch in enumerate(batches, start=1):
        progress(f"Training: step {step:,} of {len(batches):,}…")
        size = max(1, TOKENS_AT_ONCE // length(batch[-1]))
        for part in (batch[first : first + size] for first in range(0, len(batch), size)):
            with torch.autocast(model.device.type, torch.bfloat16, enabled=model.dtype == torch.bfloat16):
                loss = adapted(**collate(part).to(model.device)).loss
            (loss * len(part) / len(batch)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    trained = get_peft_model_state_dict(adapted, save_embedding_layers=False)
    return Adapter(
        {**start.files, WEIGHTS: save({name: one.to("cpu", torch.bfloat16) for name, one in trained.items()})}
    )


def _batches(rows: Sequence[Row], size: int, random: Random) -> list[list[Row]]:
    """Rows of like length together, to spare padding; the batches themselves in random order."""
    ordered = sorted(random.sample(rows, len(rows)), key=length)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(batches)
    return batches
