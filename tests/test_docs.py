"""The manual, held to the code: its links, its commands and its settings."""

import os
import re
from functools import cache
from importlib.util import find_spec
from itertools import pairwise, takewhile
from unittest.mock import Mock, patch
from urllib.parse import urlsplit

import pytest
from django.core.management import get_commands, load_command_class
from markdown_it import MarkdownIt

from factcheck.cli import OVERVIEW
from factcheck.jobs import tasks
from factcheck.nlp.config import Config
from tests.processes import ROOT

PACKAGES = ("factcheck", "correction", "publishing", "annotation")
COMMANDS, SETTINGS = ROOT / "docs/commands.md", ROOT / "docs/settings.md"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("factcheck/nlp/weights/*/README.md")])
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
VARIABLE = r"FACTCHECK_[A-Z_]+"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text())
    return [token for block in blocks for token in (block, *(block.children or ()))]


def anchors(page):
    """As GitHub makes them."""
    headings = (text.content for opening, text in pairwise(tokens(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code(page):
    pieces = (token.content for token in tokens(page) if token.type in ("code_inline", "code_block", "fence"))
    return "\n".join(pieces).replace("\\\n", "")


def listed_commands():
    """The first column of the tables of commands, which leaves `factcheck` out."""
    cells = re.findall(r"^\| (`.+?`) \|", COMMANDS.read_text().partition("\n## ")[0], re.MULTILINE)
    return [line for cell in cells for line in re.findall("`(.+?)`", cell)]


def variables_read():
    source = "".join(file.read_text() for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    with patch.object(os, "environ", Mock(wraps={})) as environment:  # it puts some names together
        Config.from_environment()
    asked = {call.args[0] for call in environment.get.call_args_list}
    return {*re.findall(f'"({VARIABLE})"', source), *asked} - {tasks.NAME, tasks.QUEUES}  # a worker sets these itself


@each_page
def test_links_lead_somewhere(page):
    for token in tokens(page):
        link = urlsplit(token.attrs.get("href") or token.attrs.get("src") or "")
        if not link.scheme:
            target = page.parent / link.path if link.path else page
            assert target.exists(), link.geturl()
            assert not link.fragment or link.fragment in anchors(target), link.geturl()


def test_the_readme_lists_every_page():
    manual = (ROOT / "README.md").read_text().partition("## Manual")[2]
    assert set(re.findall(r"\(docs/(.+?)\)", manual)) == {page.name for page in ROOT.glob("docs/*.md")}


@each_page
def test_commands_take_the_options_shown(page, capsys):
    lines = re.findall(r"(?:^|[ /])factcheck ([a-z][^\n#&]*)", code(page), re.MULTILINE)
    for line in lines + (listed_commands() if page == COMMANDS else []):
        name, *words = line.split()
        parser = load_command_class(get_commands()[name], name).create_parser("factcheck", name)
        with pytest.raises(SystemExit):  # a subcommand or a choice that does not exist is a CommandError
            parser.parse_args([*takewhile(re.compile("[a-z][a-z-]*").fullmatch, words), "--help"])
        usage = capsys.readouterr().out.partition("\n\n")[0]
        assert set(OPTION.findall(line)) <= set(OPTION.findall(usage)), line


def test_every_command_is_listed():
    ours = {name for name, app in get_commands().items() if app.startswith(PACKAGES)}
    assert ours <= {line.split()[0] for line in listed_commands()}
    assert ours <= set(re.findall(r"^  (\w+)", OVERVIEW, re.MULTILINE))


@each_page
def test_benchmarks_exist(page):
    for module in re.findall(r"python -m (benchmarks[\w.]*)", code(page)):
        assert module.endswith(".NAME") or find_spec(module), module


def test_the_settings_are_those_that_the_code_reads():
    assert set(re.findall(VARIABLE, code(SETTINGS))) == variables_read()
    assert {name for page in PAGES for name in re.findall(VARIABLE, code(page))} == variables_read()
