"""Figures for a terminal."""

from collections.abc import Iterable

from tabulate import tabulate

from annotation.reports import Table


def as_text(tables: Iterable[Table]) -> str:
    return "\n".join(
        f"{table.title}\n{table.note}".strip() + f"\n\n{tabulate(table.rows, table.headers, disable_numparse=True)}\n"
        for table in tables
    )
