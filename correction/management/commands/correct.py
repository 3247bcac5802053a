from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from factcheck.accounts import database
from factcheck.accounts.bulk import batched
from factcheck.accounts.errors import Refusal
from factcheck.accounts.management import base
from factcheck.evidence import corpora, sources
from factcheck.formats.claims import ClaimRow, parse_claim, read_claims
from factcheck.formats.jsonl import json_line
from factcheck.formats.problems import Problem, quote
from factcheck.formats.results import result_row, unchecked_row
from factcheck.jobs.inference import pipeline_of
from factcheck.nlp.inputs import Case
from factcheck.nlp.isolation import isolating_failures
from factcheck.nlp.methods import DEFAULT, METHODS
from factcheck.nlp.results import Result
from factcheck.nlp.retrieval.ranking import Retriever

CLAIMS_AT_ONCE = 256


class Command(base.Command):
    help = "Check claims against their evidence, and write a line of JSON for each. Nothing is stored."
    needs_database = False
    loss = "Rows not checked"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="JSONL, JSON, CSV, TSV, xlsx, or one claim a line")
        parser.add_argument("--claim", help="check this one claim, in place of a file")
        parser.add_argument("--evidence", action="append", default=[], help="a passage for --claim; may be repeated")
        parser.add_argument("--output", type=Path, help="default: standard output")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--corpus", metavar="NAME", help="ignore the evidence given, and search this corpus for it")
        where.add_argument("--cited-in", metavar="NAME", help="the corpus that the file's pointers or ids refer to")
        parser.add_argument("--project", help="use this project's language and trained models, and its corpora")
        parser.add_argument("--method", choices=METHODS, default=DEFAULT)

    def handle(
        self,
        *,
        file: Path | None,
        claim: str | None,
        evidence: list[str],
        output: Path | None,
        method: str,
        corpus: str | None,
        cited_in: str | None,
        project: str | None,
        **options: Any,
    ) -> None:
        if (file is None) == (claim is None) or (file and evidence):
            raise CommandError("Give either a file, or --claim with its --evidence or a --corpus.")
        base.keep_inputs(output, file)
        self.retrieves = corpus is not None
        self.indexes = []
        self.project, name = None, cited_in if corpus is None else corpus
        if name is not None or project is not None:
            database.prepare()
            self.project = base.chosen_project(project)
            self.indexes = [] if name is None else [corpora.searchable(self.project, name)]
        with ExitStack() as stack:
            rows: Iterable[ClaimRow | Problem]
            if file:
                rows = read_claims(stack.enter_context(base.input_from(file)), file.name)
            else:
                rows = [parse_claim({"claim": claim, "evidence": evidence}, line=1)]
            out = stack.enter_context(base.output_to(output))
            progress = stack.enter_context(tqdm(unit=" claims", disable=None if output else True))
            good = self.good_rows(rows if self.retrieves else map(self.resolved, rows))
            for batch in batched(good, CLAIMS_AT_ONCE):
                out.writelines(map(json_line, self.check_rows(batch, method)))
                out.flush()
                progress.update(len(batch))

    def resolved(self, row: ClaimRow | Problem) -> ClaimRow | Problem:
        if isinstance(row, Problem) or not row.pointers:
            return row
        if not self.indexes:
            return Problem(
                row.line, f"the evidence only points to {quote(row.pointers[0].page)}: add --cited-in CORPUS"
            )
        try:
            return row._replace(evidence=sources.resolve(row.pointers, self.indexes))
        except Refusal as refusal:
            return Problem(row.line, str(refusal))

    def good_rows(self, rows: Iterable[ClaimRow | Problem]) -> Iterator[tuple[str, ClaimRow]]:
        """With their ids. A row that has none goes by its position among the file's rows."""
        return ((row.id or str(position), row) for position, row in self.numbered(rows))

    def check_rows(self, batch: list[tuple[str, ClaimRow]], method: str) -> Iterator[dict[str, Any]]:
        pipeline = pipeline_of(self.project)

        def check(rows: Sequence[ClaimRow]) -> list[Result]:
            if not self.retrieves:
                return pipeline.check([Case(row.claim, row.evidence) for row in rows], method=method)
            retriever = Retriever(self.indexes, pipeline.models)
            return pipeline.check([retriever.case(row.claim, row.date) for row in rows], method=method)

        for (claim_id, row), outcome in zip(batch, isolating_failures(check, [row for _, row in batch]), strict=True):
            if isinstance(outcome, Exception):
                self.report(Problem(row.line, f"the check failed: {outcome!r}"))
                given = Case(row.claim, () if self.retrieves else row.evidence)
                yield {**unchecked_row(claim_id, given), "error": repr(outcome)}
            else:
                yield result_row(claim_id, outcome)
