"""On a worker's PYTHONPATH, makes one claim kill the process that checks it, as a crash in native code would."""

import os
import signal

from factcheck.nlp import cleaning

clean_text = cleaning.clean_text


def deadly(text):
    if "POISON" in text:
        os.kill(os.getpid(), signal.SIGKILL)
    return clean_text(text)


cleaning.clean_text = deadly
