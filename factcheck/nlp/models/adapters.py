"""Lay trained low-rank weights over a base model."""

import copy
import logging
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from peft.tuners.lora import LoraLayer
from safetensors.torch import load

from factcheck.nlp.adapter import WEIGHTS, Adapter

logger = logging.getLogger(__name__)


def fingerprint(model: Any) -> list[float]:
    """A few word-embedding weights: they tell checkpoints apart, whatever their folder is called."""
    sample = model.get_input_embeddings().weight[1000, :16]
    return [round(value, 6) for value in sample.to(torch.bfloat16).tolist()]


def fitting(adapter: Adapter | None, model: Any) -> Adapter | None:
    """An adapter means nothing on another base."""
    if adapter and adapter.traits.get("fingerprint") not in (None, fingerprint(model)):
        logger.warning("An adapter was trained on %s, and is not used with %s.", adapter.base, model.name_or_path)
        return None
    return adapter


def twin(model: Any) -> Any:
    """A copy that shares the model's weights, frozen."""
    shared = {id(weight): torch.nn.Parameter(weight.data, requires_grad=False) for weight in model.parameters()}
    return copy.deepcopy(model, shared)


def wearing(model: Any, adapter: Adapter) -> Any:
    """A twin of the model, with the adapter's weights still apart, so that they can be trained further."""
    settings = adapter.settings | {"inference_mode": False, "base_model_name_or_path": model.name_or_path}
    adapted = get_peft_model(twin(model), LoraConfig.from_peft_type(**settings))
    set_peft_model_state_dict(adapted, load(adapter.files[WEIGHTS]))
    return adapted.eval()


def with_adapter(model: Any, adapter: Adapter | None) -> Any:
    """A twin of the model with the adapter merged in. The two share every weight that the adapter leaves alone."""
    if not (adapter := fitting(adapter, model)):
        return twin(model)
    adapted = wearing(model, adapter)
    for layer in adapted.modules():
        if isinstance(layer, LoraLayer):  # merging writes in place
            weight = layer.get_base_layer().weight
            weight.data = weight.data.clone()
    return adapted.merge_and_unload()
