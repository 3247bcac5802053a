"""What annotators are told, until an admin rewrites it."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.models import Task

LONGEST_RULE, LONGEST_INSTRUCTIONS = 300, 10_000


class Guide(NamedTuple):
    golden_rules: Sequence[str]  # three, always in view
    instructions: str


JUDGING = Guide(
    [
        "Go by the passages alone, not by what you know.",
        "Refute only what cannot be true as well: that she sings does not show that she cannot act.",
        "If a proof lacks one everyday fact, write that fact as the condition.",
    ],
    "Decide whether the passages support the claim, refute it, or leave it open. Judge it as of its date.\n\n"
    "Each column of boxes is one evidence set: passages that settle the claim together, with none to spare. If two "
    "passages each settle it alone, tick them in different columns. Supports and Refutes need at least one set.\n\n"
    "Open a passage's context to cite its neighbours, or search for more. After three minutes without a proof, choose "
    "Not enough info.\n\n"
    "A condition is a fact that your evidence needs and the passages do not state, such as “Porto is in Portugal”. "
    "It will be checked as a claim of its own.\n\n"
    "Flag a claim that has a typo, makes no sense, or does not say whom it is about.",
)
DEFAULTS: dict[str, Guide] = {
    Task.NOMINATE: Guide(
        [
            "Pick a paragraph that states a fact that someone could check.",
            "It must make sense without the rest of the article.",
            "Skim for half a minute at most. If nothing stands out, skip.",
        ],
        "Claims will be written from the paragraph that you pick. The best ones name people, places or organisations, "
        "and say what happened, when, or how much.\n\nPass over opinions, forecasts, lists and captions.",
    ),
    Task.EXTRACT: Guide(
        [
            "One fact in each claim, true according to the passages.",
            "Use names, not “he”, “the company” or “today”.",
            "Write only what would be worth checking. If there is nothing, skip.",
        ],
        "Write one to five short, true claims from the paragraph, one on each line. You may draw on its article and "
        "on the related passages, but not on what you know yourself.\n\nUse your own words. Whoever labels a claim "
        "must be able to understand it with nothing else in front of them.",
    ),
    Task.MUTATE: Guide(
        [
            "Each variation must be a claim that someone might really make.",
            "Use the kinds that fit. Two or three are plenty.",
            "Do not give the answer away: negate without “not” where you can.",
        ],
        "Turn your claim into others, which may be true, false or impossible to settle. Here you may use what you "
        "know.\n\nFrom “Ana Reyes opened a bakery in Porto”:\n"
        "Rephrase: Ana Reyes started a Porto bakery.\n"
        "Negate: Ana Reyes has only ever done business outside Porto.\n"
        "Swap for something similar: Ana Reyes opened a bakery in Lisbon.\n"
        "Swap for something different: Ana Reyes won a marathon in Porto.\n"
        "More specific: Ana Reyes opened a vegan bakery in Porto.\n"
        "More general: Ana Reyes opened a shop in Portugal.",
    ),
    Task.OWN: JUDGING,
    Task.CLAIM: JUDGING,
    Task.QUESTION: Guide(
        [
            "A good question is clear, and asks about something that the claim states.",
            "Its two answers would differ if the claim were wrong there.",
            "Rate the question, not the claim.",
        ],
        "The desk checks a claim by asking questions about it, and answering each from the claim and from the source. "
        "Both answers are highlighted.\n\nMark the question good if it helps to check the claim. If it does not, you "
        "can first tick what is wrong with it, and write a better wording.",
    ),
}
