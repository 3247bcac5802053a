from threading import Barrier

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


def test_streams_share_the_work_and_keep_its_order():
    runtime, both = Runtime(torch.device("cpu"), torch.float32, batch_tokens=1000, streams=2), Barrier(2, timeout=30)

    def run(batch):
        both.wait()
        return [(text, torch.get_num_threads(), torch.is_inference_mode_enabled()) for text in batch]

    cores = torch.get_num_threads()
    assert runtime.batched(run, TEXTS, len) == [(text, 1, True) for text in TEXTS]
    assert torch.get_num_threads() == cores


def test_work_goes_on_meanwhile_and_its_errors_reach_the_caller():
    runtime, both = Runtime(torch.device("cpu"), torch.float32, batch_tokens=1000, streams=2), Barrier(2, timeout=30)
    outcome = runtime.meanwhile(lambda: runtime.batched(lambda batch: [both.wait() >= 0], ["x"], len))
    both.wait()
    assert outcome() == [True]
    with pytest.raises(ZeroDivisionError):
        runtime.meanwhile(lambda: 1 / 0)()


def test_one_item_that_cannot_fit_is_an_error():
    with pytest.raises(torch.OutOfMemoryError):
        Runtime(torch.device("cpu"), torch.float32, batch_tokens=1000).batched(with_memory_for(9, []), TEXTS, len)


@pytest.mark.parametrize("config", [Config(device="cuda:99"), Config(device="abacus"), Config(precision="int4")])
def test_hardware_settings_that_cannot_work_get_a_plain_message(config):
    with pytest.raises(ModelError, match=r"cannot be used|must be one of"):
        Runtime.choose(config)
