"""Lay trained low-rank weights over a base model."""

import copy
import json
import logging
from typing import Any

import torch
from peft import PeftModel
from peft.tuners.lora import LoraLayer

from factcheck.nlp.config import NO_ADAPTER
from factcheck.nlp.download import locate

BASE_FILE = "base_fingerprint.json"
logger = logging.getLogger(__name__)


def fingerprint(model: Any) -> list[float]:
    """A few word-embedding weights: they tell checkpoints apart, whatever their folder is called."""
    sample = model.get_input_embeddings().weight[1000, :16]
    return [round(value, 6) for value in sample.to(torch.bfloat16).tolist()]


def with_adapter(model: Any, name: str) -> Any:
    """A twin of the model with the adapter merged in. The two share every weight that the adapter leaves alone.

    An adapter means nothing on another base, so there the model itself is returned.
    """
    if name == NO_ADAPTER:
        return model
    folder = locate(name)
    if (folder / BASE_FILE).exists() and json.loads((folder / BASE_FILE).read_text()) != fingerprint(model):
        logger.warning("The adapter %s was trained on another model and is not used.", name)
        return model
    shared = {id(weight): torch.nn.Parameter(weight.data, requires_grad=False) for weight in model.parameters()}
    twin = PeftModel.from_pretrained(copy.deepcopy(model, shared), folder)
    for layer in twin.modules():
        if isinstance(layer, LoraLayer):  # merging writes in place
            weight = layer.get_base_layer().weight
            weight.data = weight.data.clone()
    return twin.merge_and_unload()
