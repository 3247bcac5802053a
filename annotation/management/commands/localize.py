import json
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from annotation.datasets.options import Options
from annotation.datasets.splits import SPLITS, Balance
from annotation.localising import carrying, journal, report
from annotation.localising.splitting import split
from annotation.management.commands.export import numbers
from annotation.management.tables import as_text
from factcheck.accounts.management import base
from factcheck.evidence.web import langlinks
from factcheck.evidence.web.wikipedia import Wikipedia, WikipediaUnavailable, check_language
from factcheck.formats.jsonl import as_id, json_line
from factcheck.formats.labelled import read_gold_sets
from factcheck.formats.language_links import read_links
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.config import Config
from factcheck.nlp.download import identify

CLAIMS_AT_ONCE = 64
LOST, REPORT = "lost.jsonl", "report.json"


class Command(base.Command):
    help = "Carry a FEVER-format dataset into another language. Run it again to resume."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        option = parser.add_argument
        option("files", nargs="+", type=Path, metavar="FILE", help="labelled claims; several files are merged")
        option("--to", dest="target", required=True, metavar="CODE", help="the language, by its Wikipedia's code")
        option("--from", dest="source", default="en", metavar="CODE", help="default: en")
        option("--output", type=Path, required=True, metavar="FOLDER")
        links = parser.add_mutually_exclusive_group(required=True)
        links.add_argument("--links", type=Path, metavar="FILE", help="a table of pages: `source` and `target`")
        links.add_argument("--contact", metavar="EMAIL", help="ask Wikipedia for the links, giving it this address")
        option("--model", help="the translator: a name on the hub, or a folder (default: FACTCHECK_MODEL_TRANSLATOR)")
        option("--prefix", help="what the model wants before each claim, such as '>>ces<< '")
        option("--splits", choices=[balance.value for balance in Balance], default=Balance.STRATIFIED.value)
        option("--split-by", choices=["page", "claim"], default="page", help="default: page, which leaks less")
        option("--shares", type=numbers, default=Options.shares, metavar="80,10,10", help="of the splits, in percent")
        option("--seed", type=int, default=0)
        option("--json", action="store_true", dest="as_json", help="print the report as JSON")

    def handle(self, *, files: list[Path], output: Path, source: str, target: str, **given: Any) -> None:
        self.folder, self.source, self.target = output, check_language(source), check_language(target)
        if source == target:
            raise CommandError("--from and --to name the same language.")
        options = Options("fever", splits=given["splits"], shares=given["shares"], seed=given["seed"])
        claims = carrying.merged(claim for path in files for claim in self.rows_of(path, read_gold_sets))
        self.open_folder(*files, given["links"])

        titles = carrying.cited_titles(claims)
        links = self.links_in(given["links"]) if given["links"] else self.links_of(titles, given["contact"])
        if titles and not any(map(links.get, titles)):
            raise CommandError(f"None of the {len(titles):,} cited pages has a counterpart in {target}.")
        carried = [carrying.carry(claim, links) for claim in claims]
        model = given["model"] or Config.from_environment().models.translator
        texts = self.translate([one.source_text for one in carried if not one.evidence_loss], model, given["prefix"])
        carried = [one._replace(claim=texts.get(one.source_text, "")) for one in carried]
        if not (kept := [one for one in carried if not one.loss]):
            raise CommandError(
                f"No claim survives{f'. The first is lost because {carried[0].loss}' if carried else ''}."
            )

        splits, translator = split(kept, options, by_page=given["split_by"] == "page"), identify(model)
        places = {one.original.id: place for place, one in enumerate(carried, start=1)}
        for name, part in splits.items():
            self.write(f"{name}.jsonl", [one.row(places[one.original.id], target, translator) for one in part])
        lost = [(one.original, one.loss) for one in carried if one.loss]
        self.write(LOST, [{"id": as_id(row.id), "claim": row.claim, "reason": loss} for row, loss in lost])
        about = {"machine_translated": True, "translator": translator, "from": source, "to": target}
        how = {key: given[key] for key in ("split_by", "shares", "seed")} | {"balance": options.splits}
        figures = about | how | report.figures(carried, links, splits)
        self.write(REPORT, [figures])
        self.stdout.write(json.dumps(figures) if given["as_json"] else as_text(report.tables(figures)))

    def open_folder(self, *inputs: Path | None) -> None:
        """Only a folder that an earlier run left may hold files under our names."""
        ours = [self.folder / name for name in (*(f"{split}.jsonl" for split in SPLITS), LOST, REPORT)]
        for path in ours:
            base.keep_inputs(path, *inputs)
        if self.folder.is_file() or (any(map(Path.exists, ours)) and not (self.folder / journal.FILE).exists()):
            raise CommandError(f"{self.folder} would be overwritten. Name a new or empty folder.")
        self.folder.mkdir(parents=True, exist_ok=True)

    def links_in(self, path: Path) -> dict[str, str]:
        """Any bad row stops the run, since the claims that it stands for would pass for lost."""
        earlier = self.problems
        rows = self.rows_of(path, partial(read_links, source=self.source, target=self.target))
        links = {page: other for page, other in rows if other}
        if self.problems > earlier:
            raise CommandError(f"Bad rows in {path.name}: {self.problems - earlier:,}. Mend them and run it again.")
        return links

    def links_of(self, titles: list[str], contact: str) -> dict[str, str]:
        wiki = Wikipedia(self.source, contact, settings.WIKIPEDIA_API)
        ask = partial(langlinks.counterparts, language=self.target, api_url=wiki.api_url, contact=wiki.contact)
        try:
            asked_of = f"Links from {self.source} to {self.target}"
            return journal.answers(self.folder, asked_of, titles, ask, langlinks.TITLES_AT_ONCE)
        except WikipediaUnavailable as error:
            raise CommandError(f"{error} Run the same command again to resume.") from error

    def translate(self, claims: list[str], model: str, prefix: str | None) -> dict[str, str]:
        def ask(batch: list[str]) -> list[str]:
            rewriter = load_pipeline().models.rewriter(model)
            start = rewriter.translation_prefix(self.source, self.target) if prefix is None else prefix
            return list(map(normalised, rewriter.rewrite([start + claim for claim in batch])))

        asked_of = f"{model}, {self.source} to {self.target} {prefix or ''}".strip()
        return journal.answers(self.folder, asked_of, sorted(claims, key=len), ask, CLAIMS_AT_ONCE)

    def write(self, name: str, rows: list[dict[str, Any]]) -> None:
        with base.output_to(self.folder / name) as file:
            file.writelines(map(json_line, rows))
