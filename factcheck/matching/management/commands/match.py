from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from factcheck.accounts.bulk import batched
from factcheck.accounts.management import base
from factcheck.formats.claims import read_claims
from factcheck.formats.jsonl import json_line
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.matching import ranking
from factcheck.nlp.matching.memory import Memory, Stored

ROWS_AT_ONCE = 1_000
MOST_LISTED = 5


class Command(base.Command):
    help = "For each claim of a file, list the closest claims of another, best first. Nothing is stored."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a claim file")
        parser.add_argument("--against", type=Path, required=True, metavar="FILE", help="the claims checked before")
        parser.add_argument("--output", type=Path, help="default: standard output")

    def handle(self, *, file: Path, against: Path, output: Path | None, **options: Any) -> None:
        base.keep_inputs(output, file, against)
        claims, checked = list(self.claims_in(file)), list(self.claims_in(against))
        if not checked:
            raise CommandError(f"{against.name} holds no claim to match against.")
        with base.output_to(output) as out:
            out.writelines(map(json_line, self.matched(claims, checked) if claims else ()))

    def claims_in(self, path: Path) -> Iterator[tuple[str, str]]:
        with base.input_from(path) as file:
            for position, row in self.numbered(read_claims(file, path.name), path.name):
                yield row.id or str(position), row.claim

    def matched(self, claims: list[tuple[str, str]], checked: list[tuple[str, str]]) -> Iterator[dict[str, Any]]:
        models, memory = load_pipeline().models, Memory()
        ids, texts = zip(*checked, strict=True)
        starts = tqdm(range(0, len(texts), ROWS_AT_ONCE), desc="Reading", unit=" thousand", disable=None, leave=False)
        vectors = (vector for at in starts for vector in ranking.vectors_of(texts[at : at + ROWS_AT_ONCE], models))
        memory.update(map(Stored, range(len(texts)), texts, vectors))
        for batch in batched(claims, ROWS_AT_ONCE):
            found = ranking.find_matches(
                [t for _, t in batch], memory, lambda keys: {k: texts[k] for k in keys}, models
            )
            for (claim_id, _), matches in zip(batch, found, strict=True):
                best = matches[:MOST_LISTED]
                yield {
                    "id": claim_id,
                    "matches": [ids[match.key] for match in best],
                    "scores": [round(match.score, 4) for match in best],
                    "same": [ids[match.key] for match in best if match.says_the_same],
                }
