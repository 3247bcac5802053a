"""One bad claim must not sink its batch."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from factcheck.nlp.errors import ModelError

Item = TypeVar("Item")
Output = TypeVar("Output")
logger = logging.getLogger(__name__)


def isolating_failures(
    run: Callable[[Sequence[Item]], Sequence[Output]], items: Sequence[Item]
) -> list[Output | Exception]:
    """Run the batch; if it fails, run its halves, until each failure belongs to one item."""
    try:
        return list(run(items))
    except ModelError:
        raise
    except Exception as error:
        if len(items) <= 1:
            logger.exception("The models failed on one item.")
            return [error] * len(items)
    half = len(items) // 2
    return isolating_failures(run, items[:half]) + isolating_failures(run, items[half:])
