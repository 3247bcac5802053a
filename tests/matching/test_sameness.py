import numpy as np
import pytest

from factcheck.nlp.matching.memory import Memory, Stored, packed
from factcheck.nlp.matching.sameness import difference, readable, wording


@pytest.mark.parametrize(
    ("claim", "other", "expected"),
    [
        ("It cost 3.5 million.", "It cost 5.3 million.", "it has 5.3 where this has 3.5"),
        ("It cost 3 million.", "It cost 3 billion.", "it has billion where this has million"),
        ("It was -5 degrees.", "It was 5 degrees.", "it has 5 where this has -5"),
        ("He is guilty.", "He is not guilty.", "one of the two is negated"),
        ("He isn’t guilty.", "He is guilty.", "one of the two is negated"),
        ("She was born in Leeds.", "She was born in York.", "it has York where this has Leeds"),
        ("Five of 1,000 died.", "5 of 1000 people died in 2019.", ""),
        ("He never paid.", "He did not pay.", ""),
    ],
)
def test_what_makes_another_claim(claim, other, expected):
    assert difference(claim, other) == expected


def test_copies_differ_only_in_capitals_and_quotation_marks():
    assert wording('He said "no", twice.') == wording("he said ‘no’ twice")
    assert wording("It rose 5%.") != wording("It rose $5.")
    assert readable("#ClimateChange is real https://t.co/x") == "Climate Change is real"


def test_memory_follows_additions_and_removals():
    vectors, memory = np.eye(4, dtype=np.float32), Memory()
    assert memory.closest("ferry", vectors[0], 2) == []
    memory.update(Stored(key, text, packed(vectors[key])) for key, text in enumerate(["ferry", "bridge", "toll"]))
    memory.update([Stored(9, "ferries", packed(vectors[3]))], {0})
    found = {one.key: (one.cosine, one.keywords > 0) for one in memory.closest("ferry", vectors[2], 2)}
    assert found == {2: (1, False), 9: (0, True)}
    memory.update(removed={1, 2, 9})
    memory.update([Stored(10, "toll", packed(vectors[0]))])
    assert [one.key for one in memory.closest("toll", vectors[0], 5)] == [10]
