"""What an export is asked for. The page, the API and the command all build one of these."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from annotation.datasets.splits import SPLITS, Balance
from annotation.labelling.resolution import Rule
from factcheck.accounts.errors import Refusal

FORMATS = {
    "fcheck": "FCheck",
    "fever": "FEVER",
    "nli": "Natural language inference",
    "scifact": "SciFact and MultiVerS: claims",
    "scifact-corpus": "SciFact and MultiVerS: corpus",
    "labels": "Raw labels",
    "corrections": "The desk's corrections",
    "questions": "The desk's questions",
    "claimreview": "Published fact-checks, as ClaimReview",
}
OF_THE_DESK = ("corrections", "questions", "claimreview")
EVIDENCE = ("ids", "text")


@dataclass(frozen=True)
class Options:
    format: str
    evidence: str = "ids"
    conflicts: str = Rule.UNANIMOUS.value
    waves: Sequence[int] = ()  # all, if none is named
    simulate_nei: bool = False
    double_conditions: bool = False
    shuffle: bool = False
    seed: int = 0
    splits: str = ""
    shares: Sequence[int] = (80, 10, 10)
    card: bool = False
    credit: str = ""
    reviewed: bool = False

    def __post_init__(self) -> None:
        changed = set(self.chosen()) - {"format"}
        rules = {
            f"The format must be one of {', '.join(FORMATS)}.": self.format in FORMATS,
            "Evidence is given as ids or as text.": self.evidence in EVIDENCE,
            "Conflicts are resolved as unanimous or majority.": self.conflicts in list(Rule),
            "Splits are stratified or uniform.": self.splits in ("", *Balance),
            "The shares are three whole numbers that add up to 100, such as 80,10,10.": (
                len(self.shares) == len(SPLITS) and min(self.shares) >= 0 and sum(self.shares) == 100
            ),
            "Waves are numbered from 0 to 1,000.": all(0 <= wave <= 1_000 for wave in self.waves),
            "The credit is plain text of up to 2,000 characters.": (
                len(self.credit) <= 2_000 and "".join(self.credit.split()).isprintable()
            ),
            "Only corrections can be limited to reviewed claims.": not self.reviewed or self.format == "corrections",
            f"The {self.format} export takes no dataset options.": (
                self.format not in OF_THE_DESK or changed <= {"reviewed"}
            ),
            "Raw labels are not resolved, so evidence cannot be simulated or conditions doubled.": (
                self.format != "labels" or not (self.simulate_nei or self.double_conditions)
            ),
            "A condition has no passage id, so doubling needs NLI, or FCheck with evidence as text.": (
                not self.double_conditions or self.format == "nli" or (self.format, self.evidence) == ("fcheck", "text")
            ),
            "A corpus is not split. Split the SciFact claims: their archive holds the corpus too.": (
                self.format != "scifact-corpus" or not self.splits
            ),
        }
        if broken := [message for message, holds in rules.items() if not holds]:
            raise Refusal(broken[0])

    def stored(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    def chosen(self) -> dict[str, Any]:
        """Those that differ from the defaults."""
        defaults = {name: getattr(Options, name, None) for name in asdict(self)}
        usual = {name: list(value) if isinstance(value, tuple) else value for name, value in defaults.items()}
        return {name: value for name, value in self.stored().items() if value != usual[name]}

    @property
    def is_archive(self) -> bool:
        return bool(self.splits or self.card)

    @property
    def needs_text(self) -> bool:
        return self.format != "fever" and (self.format, self.evidence) != ("fcheck", "ids")

    @property
    def suffix(self) -> str:
        return "zip" if self.is_archive else "jsonl"
