from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import CommandParser

from factcheck.accounts.management import base
from factcheck.articles.intake import check_length
from factcheck.formats.drafts import read_draft
from factcheck.formats.jsonl import json_line
from factcheck.formats.records import JSON_SUFFIXES, TABLE_SUFFIXES
from factcheck.formats.sentences import read_sentences
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.articles.reading import rate

ROWS_AT_ONCE = 1_000


class Command(base.Command):
    help = "Say which sentences are worth checking, in a line of JSON for each. Nothing is stored."
    needs_database = False
    loss = "Rows not scored"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an article (text, Markdown, HTML, Word, PDF), or a table of rows")
        parser.add_argument("--column", help="the one that holds the text (default: claim, text or the like)")
        parser.add_argument("--output", type=Path, help="default: standard output")

    def handle(self, *, file: Path, column: str | None, output: Path | None, **options: Any) -> None:
        base.keep_inputs(output, file)
        is_table = column or file.suffix.lower() in JSON_SUFFIXES | TABLE_SUFFIXES
        with base.input_from(file) as source, base.output_to(output) as out:
            rows = self.of_table(source, file.name, column) if is_table else self.of_article(source, file.name)
            out.writelines(map(json_line, rows))

    def of_table(self, source: BinaryIO, name: str, column: str | None) -> Iterator[dict[str, Any]]:
        rows = self.numbered(read_sentences(source, name, column))
        while texts := [text for _, text in islice(rows, ROWS_AT_ONCE)]:
            for text, one in zip(texts, load_pipeline().models.detector.rate(texts), strict=True):
                yield _row(text, one.is_check_worthy(in_article=False), one.score(in_article=False))

    def of_article(self, source: BinaryIO, name: str) -> Iterator[dict[str, Any]]:
        text = read_draft(source, name).text
        check_length(text)
        for (span, _), words, score, is_check_worthy in rate(text, load_pipeline().models):
            yield {**_row(words, is_check_worthy, score), **span._asdict()}


def _row(claim: str, is_check_worthy: bool, score: float) -> dict[str, Any]:
    return {"claim": claim, "check_worthy": is_check_worthy, "score": round(score, 4)}
