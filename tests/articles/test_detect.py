import pytest
from django.core.management import CommandError, call_command

from tests.support import rows_of

pytestmark = pytest.mark.slow
FACT, OPINION = "Unemployment rose by 2 million in four years.", "I think we can do better."


def detect(folder, name, content, *options):
    (folder / name).write_bytes(content.encode())
    call_command("detect", folder / name, "--output", folder / "out.jsonl", *options)
    return rows_of((folder / "out.jsonl").read_bytes())


def test_a_row_for_each_row_of_a_table(tmp_path):
    rows = detect(tmp_path, "a.csv", f"text,Line 2\nx,{FACT}\nx,\nx,{OPINION}\n", "--column", "line 2")
    assert [(row["claim"], row["check_worthy"]) for row in rows] == [(FACT, True), ("", False), (OPINION, False)]
    assert rows[0]["score"] > 0.8 > 0.2 > rows[2]["score"]
    with pytest.raises(CommandError, match='a column named "speech"'):
        detect(tmp_path, "a.csv", f"id,text\n1,{FACT}\n", "--column", "speech")


def test_a_row_for_each_sentence_of_an_article(tmp_path):
    text = f"🚀\r\n\r\n{OPINION} {FACT}"
    rows = detect(tmp_path, "a.txt", text)
    assert [(text[row["start"] : row["end"]], row["check_worthy"]) for row in rows] == [(OPINION, False), (FACT, True)]


def test_training_holds_out_whole_documents(tmp_path, capsys):
    rows = [f"{text},{label},debate {n % 4}\n" for n in range(24) for text, label in [(FACT, 1), (OPINION, -1)]]
    (tmp_path / "a.csv").write_text("Text,Verdict,File_id\n" + "".join(rows) + "Perhaps.,maybe,debate 0\n")
    with pytest.raises(CommandError, match="Rows left out: 1"):
        call_command("train", "detector", "--from", tmp_path / "a.csv", "--output", tmp_path / "adapter")
    assert "Trained on 36 sentences.\nOn 12 sentences of other documents" in capsys.readouterr().out
    assert (tmp_path / "adapter/adapter_model.safetensors").exists()
