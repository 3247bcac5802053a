"""The fast paths give what transformers gives."""

import os
import subprocess
import sys
from copy import deepcopy
from random import Random

import pytest
import torch
import transformers
from sentence_transformers import CrossEncoder

from factcheck.nlp.adapter import Tuning
from factcheck.nlp.config import Config, ModelNames
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models import attention, compiled, int8
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.training import editor, lora

pytestmark = pytest.mark.slow
needs_int8 = pytest.mark.skipif(not int8.is_supported(), reason="the processor has no AVX2")
EVIDENCE = "The ferry Marigold was built in 1987 in Glasgow. It carries 400 passengers."
CLAIMS = ["The Marigold was built in 1989.", "The Marigold was built in Glasgow.", "The Marigold is painted red."]


@pytest.fixture(scope="module")
def plain():
    """The path that CUDA takes, here on the processor."""
    return Toolkit(Config(precision="float32", device="cpu"))


@pytest.mark.parametrize("size", [1, 7, 40, 90])  # past the exact distances, and past the last bucket
@pytest.mark.parametrize("head", ["SequenceClassification", "TokenClassification"])
def test_streamlined_attention_is_the_stock_attention(size, head):
    torch.manual_seed(size)
    config = transformers.DebertaV2Config(
        **{"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4},
        **{"intermediate_size": 32, "pooler_hidden_size": 32, "initializer_range": 0.3},
        **{"relative_attention": True, "share_att_key": True, "pos_att_type": ["p2c", "c2p"]},
        **{"position_buckets": 16, "max_position_embeddings": 64, "position_biased_input": False},
    )
    stock = getattr(transformers, f"DebertaV2For{head}")(config).eval()
    inputs = {"input_ids": torch.randint(50, (3, size)), "attention_mask": torch.ones(3, size, dtype=torch.long)}
    inputs["attention_mask"][1, size // 2 + 1 :] = 0
    with torch.no_grad():
        attention.streamline(fast := deepcopy(stock), torch.float32)
        found, expected = fast(**inputs).logits, stock(**inputs).logits
    assert any(isinstance(part, attention.RelativeAttention) for part in fast.modules())
    real = inputs["attention_mask"].bool() if found.dim() == 3 else slice(None)
    torch.testing.assert_close(found[real], expected[real], atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
@pytest.mark.parametrize("is_padded", [False, True])
def test_joined_projections_give_the_stock_attention(family, is_padded):
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = getattr(transformers, f"{family}Config")(**sizes, intermediate_size=32, initializer_range=0.3)
    stock = getattr(transformers, f"{family}ForTokenClassification")(config).eval()
    inputs = {"input_ids": torch.randint(2, 50, (3, 9)), "attention_mask": torch.ones(3, 9, dtype=torch.long)}
    inputs["attention_mask"][1, 5:] = not is_padded
    with torch.no_grad():
        attention.join_projections(fast := deepcopy(stock))
        torch.testing.assert_close(fast(**inputs).logits, stock(**inputs).logits, atol=1e-4, rtol=1e-3)
    assert any(isinstance(part, attention.Attention) for part in fast.modules())


def test_the_reranker_scores_as_its_library_does(pipeline):
    stock = CrossEncoder(str(compiled.locate(ModelNames().reranker)), activation_fn=torch.nn.Identity())
    expected = stock.predict([(CLAIMS[0], text) for text in [EVIDENCE, *CLAIMS]]).tolist()
    assert pipeline.models.reranker.relevance(CLAIMS[0], [EVIDENCE, *CLAIMS]) == pytest.approx(expected, abs=0.3)


@needs_int8
@pytest.mark.parametrize("older_processor", [False, True])
def test_a_layer_in_8_bits_keeps_small_tokens_beside_large_ones(older_processor):
    program = f"""
import torch
from factcheck.nlp.models import int8
if {older_processor}:
    torch.cpu.get_capabilities = lambda: {{"avx2": True}}
torch.manual_seed(0)
torch.set_grad_enabled(False)
layer = torch.nn.Linear(256, 64, bias=True)
layer.weight.abs_(), layer.bias.zero_()  # all of one sign, so that sums overflow if they can
inputs = torch.rand(3, 256) * torch.tensor([[0.001], [1], [1000]])
torch.testing.assert_close(int8.Int8Linear(layer)(inputs), layer(inputs), rtol=0.01, atol=0)
"""
    limit = {"ONEDNN_MAX_CPU_ISA": "AVX2"} if older_processor else {}
    subprocess.run([sys.executable, "-c", program], env=os.environ | limit, check=True)


def test_verdicts_and_answers_are_those_of_full_precision(pipeline, plain):
    pairs = [(EVIDENCE, claim) for claim in CLAIMS]
    for fast, full in zip(pipeline.models.verifier.judge(pairs), plain.verifier.judge(pairs), strict=True):
        assert fast.label is full.label
        assert fast.confidence == pytest.approx(full.confidence, abs=0.03)
    questions = [("When was it built?", EVIDENCE), ("Where was it built?", EVIDENCE)]
    fast, full = (models.reader.answer(questions, may_decline=True) for models in (pipeline.models, plain))
    assert [answer.text for answer in fast] == [answer.text for answer in full] == ["1987", "Glasgow"]


def test_both_generators_write_and_score_alike(pipeline, plain):
    right = "The Marigold was built in 1987."
    scores = []
    for models in (pipeline.models, plain):
        (rewrites,) = models.editor.rewrite([(CLAIMS[0], EVIDENCE)], beams=4)
        assert max(rewrites, key=rewrites.get) == right
        scores.append(models.editor.log_probability([(CLAIMS[0], EVIDENCE, text) for text in (right, CLAIMS[1])]))
        assert scores[-1][0] == pytest.approx(rewrites[right], abs=0.15)
        ((question,),) = models.asker.ask_about([(CLAIMS[0], ["1989"])])
        assert question.endswith("the Marigold built?")
    assert scores[0] == pytest.approx(scores[1], abs=0.6)


def test_the_adapter_leaves_the_question_generator_as_it_was(plain):
    editor, asker = (dict(part.generator.model.named_parameters()) for part in (plain.editor, plain.asker))
    own = {name for name in editor if editor[name].data_ptr() != asker[name].data_ptr()}
    assert {name.split(".")[-2] for name in own} == {"q", "k", "v", "o"}
    assert not any(editor[name].equal(asker[name]) for name in own)


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A generator in a folder, and a cache of its own."""
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", tmp_path / "assets")
    tokenizer = transformers.AutoTokenizer.from_pretrained(compiled.locate(ModelNames().editor))
    tokenizer.save_pretrained(folder := tmp_path / "tiny")
    config = transformers.T5Config(d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2, decoder_start_token_id=0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


@needs_int8
def test_a_fast_copy_is_kept_until_its_model_changes(tiny):
    first = compiled.kept(str(tiny), None)
    made = (first / "model.bin").stat().st_mtime_ns
    assert (compiled.kept(str(tiny), None) / "model.bin").stat().st_mtime_ns == made
    (tiny / "model.safetensors").touch()
    assert compiled.kept(str(tiny), None) != first
    assert not first.exists()


@needs_int8
def test_no_copy_is_kept_of_a_projects_own_editor(tiny, tmp_path):
    base = transformers.T5ForConditionalGeneration.from_pretrained(tiny)
    own = lora.blank(base, str(tiny), editor.RECIPE, Random(0))
    loaded = Toolkit(Config(device="cpu")).tuned(Tuning(editor=own)).editor
    assert loaded.log_probability([("a", "b", "c")])[0] < 0
    assert not list(tmp_path.rglob("model.bin"))


@needs_int8
def test_a_generator_that_cannot_be_converted_says_what_to_set(tiny, tmp_path):
    transformers.LongT5Config().save_pretrained(tiny)
    with pytest.raises(ModelError, match="FACTCHECK_PRECISION=float32"):
        compiled.kept(str(tiny), None)
