import pytest

from factcheck.formats.problems import BadFile, Problem


def outcome(rows):
    """The claim of each good row, and the line of each bad one."""
    return [row.line if isinstance(row, Problem) else row.claim for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        'id,claim,speaker\n1,"Rents fell, a bit",Ana\n',
        "id;claim;speaker\n1;Rents fell, a bit;Ana\n",
        "id|claim|speaker\n1|Rents fell, a bit|Ana\n",
        "sep=^\nid^claim^speaker\n1^Rents fell, a bit^Ana\n",
        '"sep=;"\r\nid;claim;speaker\r\n1;Rents fell, a bit;Ana',
        'Claim ID, STATEMENT (required) , Said_by\n1, "Rents fell, a bit", Ana\n',
        "Claims\nExported on Monday, by Bo\n;;\nid;claim;speaker\n;;\n\n1;Rents fell, a bit;Ana\n;;\n",
        ";speaker;text;claim;id;;\n0;Ana;other;Rents fell, a bit;1;;\n",
        "id;claim;speaker\nid;claim;speaker\n1;Rents fell, a bit;Ana\n",
        "id;claim;speaker;date\n1;Rents fell, a bit;Ana\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert [(row.id, row.claim, row.speaker) for row in read(content)] == [("1", "Rents fell, a bit", "Ana")]


@pytest.mark.parametrize("cell", ["007", "None", "N/A", "1234567890123456789", "1e5", "TRUE"])
def test_cells_stay_text(read, cell):
    [row] = read(f"id,claim,speaker,evidence\n{cell},{cell},{cell},{cell}\n")
    assert row.id == row.claim == row.speaker == row.evidence[0].text == cell


def test_a_cell_of_several_lines_keeps_its_breaks_and_the_count(read):
    rows = read('id,claim\r\n1,"One,\r\n\r\ntwo, ""three"""\r\n2,Four\r\n')
    assert [(row.line, row.claim) for row in rows] == [(2, 'One,\r\n\r\ntwo, "three"'), (5, "Four")]


def test_a_single_column_is_not_cut_at_commas(read):
    assert outcome(read('Claim\nRents fell, a bit\n"Pay rose, a lot"\n')) == ["Rents fell, a bit", "Pay rose, a lot"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('1,"Open\n2,Two\n\n3,Three\n', [2, "Two", "Three"]),
        ('1,"Open\n2,Two\n3,"Three,\nmore"\n4,Four\n', [2, "Two", "Three,\nmore", "Four"]),
        ('1,One\n2,"Open', ["One", 3]),
        ('1,"Start\nmiddle\nan "inner" quote"\n2,Two\n', [2, 3, 4, "Two"]),
    ],
)
def test_an_unclosed_quote_swallows_no_rows(read, rows, expected):
    assert outcome(read("id,claim\n" + rows)) == expected


def test_an_unclosed_quote_that_a_later_one_closes(read):
    problem, good = read('id,claim\n1,"Open\n2,Two\n3,It is 5"\n4,Four\n')
    assert str(problem).startswith("line 2: lines 2 to 4 run together")
    assert good.claim == "Four"


@pytest.mark.parametrize("claim", ['"Never" was her answer', 'It is 5" long'])
def test_unescaped_quotes_are_kept(read, claim):
    assert outcome(read(f"id\tclaim\n1\t{claim}\n2\tTwo\n")) == [claim, "Two"]


@pytest.mark.parametrize("row", ["1,Rents fell, a bit,Ana", "1,It cost 1,000 euros,"])
def test_surplus_cells(read, row):
    problem, good = read(f"id,claim,speaker\n{row}\n2,Two,Bo\n")
    assert str(problem).startswith("line 2: the row has 4 cells but the header names 3: put quotes")
    assert good.claim == "Two"


def test_a_separator_after_every_row(read):
    assert outcome(read("id,claim\n1,One,\n2,Two,\n")) == ["One", "Two"]


def test_two_columns_with_one_name(read):
    with pytest.raises(BadFile, match=r"line 1: two columns .* number them"):
        read("claim,evidence,Evidence\nOne,a,b\n")


def test_nul_is_a_problem_on_its_line(read):
    assert outcome(read("id,claim\n1,a\0b\n2,Two\n")) == [2, "Two"]
