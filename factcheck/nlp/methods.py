"""The ways of correcting: ours, and the five presets of Place's thesis (2023, sections 4.1.3 to 4.1.6)."""

from typing import NamedTuple


class Preset(NamedTuple):
    most_similarity: int  # an answer pair at most this alike is corrected
    least_cosine: float | None = None  # a correction less like its claim than this is dropped


DEFAULT = "default"
PRESETS = {
    "fuzz75": Preset(75),
    "fuzz85": Preset(85),
    "fuzz100": Preset(100),
    "fuzz75_cos70": Preset(75, 0.70),
    "fuzz85_cos70": Preset(85, 0.70),
}
METHODS = (DEFAULT, *PRESETS)
