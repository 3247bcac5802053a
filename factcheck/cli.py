"""The `factcheck` command: Django's management commands, with an overview that needs no start-up."""

import atexit
import gc
import os
import sys

OVERVIEW = """\
usage: factcheck COMMAND [OPTIONS]

Check claims
  correct         check a file of claims, or one claim, and store nothing
  detect          say which sentences of an article or a table are worth checking
  match           find the claims of one file in another
  explain         write a short explanation of each ruling in a file

Import and export
  corpus          build, list and remove the corpora in which evidence is looked for
  import          put a file of claims, earlier fact-checks or labels on the desk
  export          write the desk's corrections, fact-checks or questions, or a dataset
  localize        carry a FEVER-format dataset into another language

Run the desk
  setup           prepare the database, download and convert the models, and load the demo
  serve           run the site and its workers
  worker          run a worker on its own
  sweep           run the sweeper, which a desk with a broker needs
  health          check that a worker or sweeper on this host is alive
  backup          write everything to one file
  restore         load a backup, from either database
  changepassword  set a new password for someone
  grant           give someone a role in a project
  token           make an API token for someone

Train and measure
  train           retrain a model, on the desk's labels or on a file
  evaluate        measure the methods of correcting, or the search for evidence
  agreement       measure how far annotators agree

`factcheck COMMAND --help` describes each one; `factcheck help` adds Django's own.
"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(OVERVIEW, end="")
    elif arguments == ["--version"]:
        from importlib.metadata import version

        print(version("factcheck-desk"))
    else:
        gc.set_threshold(50_000)  # starting up makes many objects and little garbage
        atexit.register(gc.freeze)  # and searching them for garbage on the way out takes as long as a small command
        from django.core.management import execute_from_command_line

        os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
        execute_from_command_line(["factcheck", *arguments])
