import pytest
import torch

from factcheck.nlp.config import Config
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.runtime import Runtime

TEXTS = ["x" * size for size in [9, 3, 10, 1, 7, 7, 2, 8]]


def with_memory_for(tokens, batches):
    def run(batch):
        if len(batch) * max(map(len, batch)) > tokens:
            raise torch.OutOfMemoryError("CUDA out of memory")
        batches.append(batch)
        return [len(text) for text in batch]

    return run


def test_running_out_of_memory_shrinks_the_batch_and_goes_on():
    runtime, batches = Runtime(torch.device("cpu"), torch.float32, batch_tokens=1000), []
    assert runtime.batched(with_memory_for(25, batches), TEXTS, len) == list(map(len, TEXTS))
    assert runtime.batch_tokens == 20
    assert list(map(len, batches)) == [2, 2, 2, 2]


def test_one_item_that_cannot_fit_is_an_error():
    with pytest.raises(torch.OutOfMemoryError):
        Runtime(torch.device("cpu"), torch.float32, batch_tokens=1000).batched(with_memory_for(9, []), TEXTS, len)


@pytest.mark.parametrize("config", [Config(device="cuda:99"), Config(device="abacus"), Config(precision="int4")])
def test_hardware_settings_that_cannot_work_get_a_plain_message(config):
    with pytest.raises(ModelError, match=r"cannot be used|must be one of"):
        Runtime.choose(config)
