import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from factcheck.accounts import audit
from factcheck.accounts.errors import Conflict
from factcheck.accounts.management import base
from factcheck.accounts.models import Project
from factcheck.evidence import building, corpora
from factcheck.evidence.models import Change, Corpus
from factcheck.formats.problems import quote
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.retrieval.terms import LANGUAGES


class Command(base.Command):
    help = "Build, list and remove the corpora in which evidence is looked for."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="build or extend a corpus; a document replaces any with the same id")
        add.add_argument("name")
        add.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, an archive or a folder")
        add.add_argument("--language", choices=LANGUAGES, metavar="CODE", help="en (the default), cs, de, ... or other")
        add.add_argument("--unit", choices=Corpus.Unit.values, help="what is cited (default: sentence)")
        add.add_argument("--dense", choices=Corpus.Dense.values, help="index by meaning too (default: auto)")
        listing = actions.add_parser("list", help="list the corpora, or the documents of one")
        listing.add_argument("name", nargs="?")
        remove = actions.add_parser("remove", help="remove a corpus, or some of its documents")
        remove.add_argument("name")
        remove.add_argument("--document", action="append", default=[], metavar="ID", help="may be repeated")
        for action in (add, listing, remove):
            base.add_project_option(action)

    def handle(self, *, action: str, project: str | None, name: str | None, **options: Any) -> None:
        chosen = base.chosen_project(project)
        if name is None:
            for corpus in chosen.corpora.all():
                self.describe(corpus)
        elif action == "add":
            files = named_files(options["files"])
            asked = {key: options[key] for key in ("language", "unit", "dense") if options[key]}
            self.add(made_or_found(chosen, name, asked), files)
        elif action == "list":
            self.list_documents(corpora.named(chosen, name))
        elif options["document"]:
            self.remove_documents(corpora.named(chosen, name), list(map(normalised, options["document"])))
        else:
            corpora.remove(corpus := corpora.named(chosen, name), by=None)
            self.stdout.write(f"The corpus {corpus.name} has been removed.")

    def add(self, corpus: Corpus, files: dict[str, Path]) -> None:
        audit.record("added files to a corpus", by=None, project=corpus.project, detail=f"corpus #{corpus.pk}")
        changes = [Change(corpus=corpus, name=name) for name in files]
        with status_line() as report, building.changing(corpus, report) as writer:
            for change in changes:
                with base.input_from(files[change.name]) as file:
                    building.add_file(change, file, writer, report, self.stderr.write)
        for change in changes:
            self.stdout.write(f"{change.name}: {change}")
        Change.objects.bulk_create(changes)
        self.describe(corpus)
        if refused := sum(change.refused for change in changes):
            raise CommandError(f"Documents or files refused: {refused:,}. The others went through.")

    def list_documents(self, corpus: Corpus) -> None:
        index, at_once = corpus.open(), 100_000
        for offset in range(0, index.document_count, at_once):
            for first, passages in index.documents("", offset, at_once):
                self.stdout.write(f"{first.page}\t{first.title}\t{first.date or ''}\t{passages}")

    def remove_documents(self, corpus: Corpus, pages: list[str]) -> None:
        with status_line() as report, building.changing(corpus, report) as writer:
            for page in dict.fromkeys(pages):
                if not writer.remove(page):
                    raise CommandError(f"The corpus has no document with the id {quote(page)}. Nothing was removed.")
        audit.record("removed a document from a corpus", by=None, project=corpus.project, detail=f"corpus #{corpus.pk}")
        self.describe(corpus)

    def describe(self, corpus: Corpus) -> None:
        index = corpus.open()
        documents, passages = index.document_count, index.passage_count
        self.stdout.write(
            f"{corpus.name}: {documents:,} document{pluralize(documents)}, "
            f"{passages:,} {corpus.unit}{pluralize(passages)}, "
            f"language {corpus.language}, indexed by words{' and meaning' * index.is_dense}"
        )


def made_or_found(project: Project, name: str, asked: dict[str, str]) -> Corpus:
    with suppress(Conflict):
        return corpora.create(project, name=name, by=None, **asked)
    corpus = corpora.named(project, name)
    for fixed in ("language", "unit"):
        if asked.get(fixed, held := getattr(corpus, fixed)) != held:
            raise CommandError(f"The {fixed} of {name} is {held}, and cannot be changed. Make another corpus.")
    corpus.dense = asked.get("dense", corpus.dense)
    corpus.save(update_fields=["dense"])
    return corpus


def named_files(paths: list[Path]) -> dict[str, Path]:
    """A file's name is its document's id, so files from several folders are named with enough of their paths."""
    files: list[tuple[Path, Path]] = []
    for path in paths:
        if not path.exists():
            raise CommandError(f"There is no file or folder called {path}.")
        inside = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
        shown = [(name, path / name) for name in inside if not any(part.startswith(".") for part in name.parts)]
        if path.is_dir() and not shown:
            raise CommandError(f"The folder {path} holds no files.")
        files += shown or [(Path(path.name), path)]
    if len({name for name, _ in files}) < len(files):
        top = os.path.commonpath([file.absolute().parent for _, file in files])
        files = [(file.absolute().relative_to(top), file) for _, file in files]
    return {corpora.storable(name.as_posix()): file for name, file in files}


@contextmanager
def status_line() -> Iterator[building.Report]:
    with tqdm(bar_format="{elapsed} {desc}", disable=None, leave=False) as line:
        yield line.set_description_str
