"""Slow answers, kept as they come, so that a run that was interrupted carries on where it stopped."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from factcheck.accounts.errors import Refusal

FILE = "progress.sqlite3"
TABLE = "CREATE TABLE IF NOT EXISTS answers (asked_of, question, answer, PRIMARY KEY (asked_of, question))"


def answers(
    folder: Path, asked_of: str, questions: Iterable[str], ask: Callable[[list[str]], Sequence[str]], at_once: int
) -> dict[str, str]:
    """`asked_of` names all that an answer depends on, so that a change of model or language reuses nothing stale."""
    try:
        with closing(sqlite3.connect(folder / FILE)) as journal:
            journal.execute(TABLE)
            known = dict(journal.execute("SELECT question, answer FROM answers WHERE asked_of = ?", [asked_of]))
            waiting = [question for question in dict.fromkeys(questions) if question not in known]
            for start in tqdm(range(0, len(waiting), at_once), asked_of, unit=" batches", disable=None, leave=False):
                batch = waiting[start : start + at_once]
                known.update(zip(batch, ask(batch), strict=True))
                with journal:
                    rows = [(asked_of, question, known[question]) for question in batch]
                    journal.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
            return known
    except sqlite3.Error as error:
        raise Refusal(f"{folder / FILE} cannot be used: {error}. Delete it to start afresh.") from error
