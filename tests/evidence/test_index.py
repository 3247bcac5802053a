import datetime
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.evidence.index import Fate, Index, snapshot, writing
from factcheck.nlp.inputs import Passage
from tests.support import quick

DAY = datetime.date(2021, 6, 1)


def document(page, *texts, title="", date=None):
    return [Passage(text, title, page, line, date=date) for line, text in enumerate(texts)]


def built(folder, *documents, language="en"):
    with writing(folder, language) as writer:
        for passages in documents:
            writer.put(passages)
    return Index(folder, language)


def pages(passages):
    return [passage.page for passage in passages]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return built(
        tmp_path_factory.mktemp("index"),
        document("wars", "It premiered in 1977.", "It was directed by George Lucas.", title="Star Wars (film)"),
        document("stars", "A star is made in wars between gravity and heat."),
        document("who", "They formed in London.", title="The Who"),
        document("old", "The ferry sails daily.", date=DAY),
        document("new", "The ferry sank.", date=DAY + datetime.timedelta(1)),
        document("undated", "Ferries are boats."),
        document("cafe", "Beyoncé sang in 東京都."),
    )


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("Star Wars: who directs it?", "wars"),
        ("-premiering AND (", "wars"),
        ("The Who", "who"),
        ("BEYONCE's", "cafe"),
        ("Beyonce\u0301", "cafe"),
        ("東京", "cafe"),
    ],
)
def test_a_query_is_words_and_never_syntax(index, query, page):
    assert pages(index.search(query, 1)) == [page]


@quick
@given(st.text(st.characters()))
def test_no_query_fails(index, text):
    assert len(index.search(text, 3) + index.about(text, text, 3) + index.containing([text], text, 3)) <= 9


def test_the_date_limit_takes_in_its_own_day_and_undated_passages(index):
    assert set(pages(index.search("ferry", 10))) == {"old", "new", "undated"}
    assert set(pages(index.search("ferry", 10, DAY))) == {"old", "undated"}
    assert pages(index.search("ferry", 10, DAY - datetime.timedelta(1))) == ["undated"]


def test_phrases_and_titles(index):
    assert set(pages(index.containing(["star wars"], "", 10))) == {"wars"}
    assert [p.line for p in index.about("Star Wars is long.", "directed", 10)] == [1, 0]
    assert index.about("A star is long.", "directed", 10) == []


def test_czech_is_stemmed_as_czech(tmp_path):
    passages = document("a", "Věk odchodu do důchodu se zvýší.")
    assert built(tmp_path / "cs", passages, language="cs").search("důchodem", 1) == passages
    assert built(tmp_path / "en", passages).search("důchodem", 1) == []


STEPS = st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["red", "blue", "remove", "commit"])), max_size=10)


@settings(quick, max_examples=15)
@given(STEPS)
def test_any_order_of_changes_leaves_what_a_dict_would(tmp_path_factory, steps):
    folder, expected = tmp_path_factory.mktemp("steps"), {}
    with writing(folder, "en") as writer:
        for page, step in steps:
            if step == "commit":
                writer.commit()
            elif step == "remove":
                assert writer.remove(page) == bool(expected.pop(page, None))
            else:
                fate = {None: Fate.ADDED, step: Fate.UNCHANGED}.get(expected.get(page), Fate.REPLACED)
                assert writer.put(document(page, step, "Another.")) is fate
                expected[page] = step
    index = Index(folder, "en")
    assert {p.page: p.text for p in index.search("red blue", 10)} == expected
    assert (index.document_count, index.passage_count) == (len(expected), 2 * len(expected))


def test_a_killed_writer_leaves_the_last_commit_and_no_lock(tmp_path):
    built(tmp_path, document("a", "Old words."))
    script = """if True:
        import os, pathlib, sys
        from factcheck.evidence.index import writing
        from factcheck.nlp.inputs import Passage
        with writing(pathlib.Path(sys.argv[1]), "en") as writer:
            writer.put([Passage("Saved words.", page="b")])
            writer.commit()
            writer.put([Passage("Lost words.", page="a")])
            os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -9
    assert {p.text for p in Index(tmp_path, "en").search("words", 10)} == {"Old words.", "Saved words."}
    assert built(tmp_path, document("a", "New words.")).document("a")[0].text == "New words."


def test_searches_and_backups_see_whole_documents_while_they_are_replaced(tmp_path):
    live, done = tmp_path / "live", Event()
    built(live, document("a", "Ferry 0.", "Ferry 0!"))

    def replace_often():
        with writing(live, "en") as writer:
            for number in range(1, 25):  # enough for segments to be merged and deleted
                writer.put(document("a", f"Ferry {number}.", f"Ferry {number}!"))
                writer.commit()

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(replace_often)
        writer.add_done_callback(lambda _: done.set())
        for round_ in range(10_000):
            (copy := tmp_path / str(round_)).mkdir()
            with snapshot(live, also="*.none") as files:
                for name, file in files.items():
                    (copy / name).write_bytes(file.read())
            for folder in (live, copy):
                first, second = Index(folder, "en").search("ferry", 10)
                assert first.text[:-1] == second.text[:-1]
            if done.is_set():
                break
        writer.result()


def test_a_second_writer_waits_and_says_so(tmp_path):
    def give_up():
        raise TimeoutError

    with writing(tmp_path, "en"), pytest.raises(TimeoutError), writing(tmp_path, "en", give_up):
        pass


def test_vectors_follow_the_passages_and_the_model(tmp_path):
    embedded = []

    def embed(passages):
        embedded.extend(pages(passages))
        return np.eye(3, dtype=np.float32)[["abc".index(p.page) for p in passages]]

    def nearest(model, before=None):
        return pages(Index(tmp_path, "en").neighbours(model, np.array([0.5, 0.3, 0.9], np.float32), 5, before))

    with writing(tmp_path, "en") as writer:
        writer.put(document("a", "One."))
        writer.put(document("b", "Two."))
        list(writer.embed("first", embed))
        writer.remove("a")
        writer.put(document("c", "Three.", date=DAY))
        writer.commit()
        assert nearest("first") == ["b"]
        list(writer.embed("first", embed))
        assert (embedded, nearest("first"), nearest("second")) == (["a", "b", "c"], ["c", "b"], [])
        assert nearest("first", DAY - datetime.timedelta(1)) == ["b"]
