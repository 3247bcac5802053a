from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from factcheck.accounts.management import base
from factcheck.formats.jsonl import json_line
from factcheck.formats.rulings import Ruling, read_rulings
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.errors import ModelError
from factcheck.nlp.explanations.options import MOST_SENTENCES, Selector


class Command(base.Command):
    help = "Write a short explanation of each ruling in a file, as a line of JSON. Nothing is stored."
    needs_database = False
    loss = "Rows not explained"

    def add_arguments(self, parser: CommandParser) -> None:
        option = parser.add_argument
        option("file", type=Path, help="rows of `id`, `claim` and `ruling`, which is text or a list of sentences")
        option("--output", type=Path, help="default: standard output")
        option("--selector", choices=[one.value for one in Selector], help="default: a trained one, or unsupervised")
        option("--sentences", type=int, default=MOST_SENTENCES, dest="most", metavar="N", help="at most (default: 5)")
        option("--steps", type=int, metavar="N", help="of editing; 0 only selects")
        option("--seed", type=int, default=0)

    def handle(self, *, file: Path, output: Path | None, **given: Any) -> None:
        if given["most"] < 1 or (given["steps"] or 0) < 0:
            raise CommandError("--sentences must be 1 or more, and --steps 0 or more.")
        base.keep_inputs(output, file)
        options = {name: given[name] for name in ("selector", "most", "steps", "seed")}
        with base.input_from(file) as source, base.output_to(output) as out:
            for position, ruling in tqdm(self.numbered(read_rulings(source, file.name)), unit=" rulings", disable=None):
                out.write(json_line(self.explained(ruling.id or str(position), ruling, options)))

    def explained(self, ruling_id: str, ruling: Ruling, options: dict[str, Any]) -> dict[str, Any]:
        from factcheck.nlp.explanations.explaining import explain

        try:
            lines = explain(ruling.claim, ruling.sentences, load_pipeline().models, **options)
        except ModelError:
            raise
        except Exception as error:  # one ruling's failure must not cost the others
            self.problems += 1
            self.stderr.write(f"id {ruling_id}: {error!r}")
            return {"id": ruling_id, "explanation": None, "sentences": [], "lines": [], "error": repr(error)}
        return {
            "id": ruling_id,
            "explanation": " ".join(line.text for line in lines),
            "sentences": sorted(index for line in lines for index in line.sources),
            "lines": [line._asdict() for line in lines],
        }
