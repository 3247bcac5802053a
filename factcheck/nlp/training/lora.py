"""Fit a low-rank adapter to a frozen model, and save it."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from factcheck.nlp.models.adapters import BASE_FILE, fingerprint
from factcheck.nlp.models.runtime import length

Row = dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    layers: tuple[str, ...]
    rank: int
    learning_rate: float
    batch_size: int = 16
    head: str = ""  # a layer that the base lacks, which is trained and saved whole


def fit(model: Any, rows: Sequence[Row], collate: Any, recipe: Recipe, random: Random) -> Any:
    """One pass over the rows."""
    torch.manual_seed(random.getrandbits(32))
    config = LoraConfig(
        r=recipe.rank,
        lora_alpha=recipe.rank,
        target_modules=list(recipe.layers),
        modules_to_save=[recipe.head] if recipe.head else None,
    )
    # Dropout stays off: in one pass there is nothing to overfit, and on a CPU it costs a fifth of the time.
    adapted = get_peft_model(model, config).eval()
    weights = [weight for weight in adapted.parameters() if weight.requires_grad]
    batches = _batches(rows, recipe.batch_size, random)
    optimizer = torch.optim.AdamW(weights, lr=recipe.learning_rate, weight_decay=0)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    progress, mean_loss = tqdm(batches, desc="Training", unit="batch", mininterval=5), 0.0
    for step, batch in enumerate(progress, start=1):
        with torch.autocast(model.device.type, torch.bfloat16, enabled=model.dtype == torch.bfloat16):
            loss = adapted(**collate(batch).to(model.device)).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        mean_loss += (loss.item() - mean_loss) / min(step, 50)
        progress.set_postfix(loss=f"{mean_loss:.3f}", refresh=False)
    return adapted


def save(adapted: Any, base: str, folder: Path) -> None:
    """Write only the weights and their settings, beside any model card that the folder holds."""
    adapted.peft_config["default"].base_model_name_or_path = base
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        adapted.to(torch.bfloat16).save_pretrained(scratch, save_embedding_layers=False)
        for file in Path(scratch).glob("adapter_*"):
            shutil.copyfile(file, folder / file.name)
    (folder / BASE_FILE).write_text(json.dumps(fingerprint(adapted)) + "\n")


def _batches(rows: Sequence[Row], size: int, random: Random) -> list[list[Row]]:
    """Rows of like length together, to spare padding; the batches themselves in random order."""
    ordered = sorted(random.sample(rows, len(rows)), key=length)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(batches)
    return batches
