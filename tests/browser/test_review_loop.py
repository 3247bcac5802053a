import pytest
from playwright.sync_api import expect

from tests.browser.people import answer, assert_accessible
from tests.support import jsonl, rows_of

pytestmark = pytest.mark.slow


def press(page, *keys):
    page.wait_for_load_state()
    for key in keys:
        page.keyboard.press(key)


def paste(page, claim, evidence):
    press(page, "n")
    page.get_by_label("Claim", exact=True).fill(claim)
    page.get_by_label("Evidence", exact=True).first.fill(evidence)
    press(page, "Control+Enter")
    expect(page.locator(".explanation")).to_be_visible()


def upload(page, tmp_path, names):
    file = tmp_path / "claims.jsonl"
    file.write_text(
        jsonl({"id": n, "claim": f"The {n} opened in 1911.", "evidence": f"The {n} opened in 1932."} for n in names)
    )
    press(page, "i")
    page.get_by_label("File of claims").set_input_files(file)
    page.get_by_role("button", name="Import and check").click()
    expect(page.get_by_text(f"{len(names)} of {len(names)} checked")).to_be_visible()
    press(page, "r")
    expect(page.locator("[data-row]")).to_have_count(len(names))
    press(page, "j", "Enter")
    expect(page.locator("h1")).to_contain_text(names[0])


def test_the_demo_has_a_correction_to_review(page):
    expect(page.locator("[data-row] ins").first).to_have_text("2021")
    assert_accessible(page)
    answer(page, "r")
    expect(page.locator("h1 ins")).to_have_text("2021")
    assert_accessible(page)


def test_from_paste_to_accepted_correction_to_download(page):
    paste(page, "🚀 Prices\nrose 5%", "Prices rose 7% last year.")
    expect(page.locator("h1 del")).to_have_text("5")
    expect(page.locator("h1 ins")).to_have_text("7")
    expect(page.locator("mark")).to_contain_text("7")
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Accept the correction")
    press(page, "Escape", "a")
    expect(page.get_by_text("accepted the correction").first).to_be_visible()

    press(page, "q")
    page.wait_for_url("**/claims/?status=to_review")
    with page.expect_download() as download:
        press(page, "x")
    (row,) = [row for row in rows_of(download.value.path().read_bytes()) if "Prices" in row["claim"]]
    assert (row["decision"], row["final_text"]) == ("accepted", "🚀 Prices\nrose 7%")


def test_every_decision_by_keyboard(page, site, tmp_path):
    names = ["pier", "lido", "mill", "zoo"]
    upload(page, tmp_path, names)
    heading = page.locator("h1")

    press(page, "c")
    page.keyboard.type("Ask the archive")
    press(page, "Control+Enter")
    expect(page.locator(".history")).to_contain_text("Ask the archive")
    press(page, "g", "ArrowDown", "Control+Enter")
    expect(page.get_by_text("Owner: admin")).to_be_visible()
    press(page, "s")
    expect(heading).to_contain_text("lido")

    press(page, "r", "5", "Enter")
    expect(heading).to_contain_text("mill")
    press(page, "u")
    expect(heading).to_contain_text("lido")
    press(page, "r", "1", "Enter")
    expect(heading).to_contain_text("mill")

    press(page, "e", "Backspace", "Backspace", "5", ".", "Enter")
    expect(heading).to_contain_text("zoo")
    expect(page.get_by_text("The source contradicts this wording")).to_be_visible()
    press(page, "v", "3", "Enter")
    expect(heading).to_contain_text("pier")

    assert [(row["decision"], row["reason"], row["final_text"]) for row in site.exported() if row["id"] in names] == [
        (None, None, None),
        ("rejected", "still_wrong", "The lido opened in 1911."),
        ("edited", None, "The mill opened in 1935."),
        ("overridden", None, "The zoo opened in 1911."),
    ]


def test_a_held_key_or_a_double_click_decides_one_claim(page, site, tmp_path):
    names = ["school", "bank", "hotel", "chapel"]
    upload(page, tmp_path, names)
    page.keyboard.down("a")
    expect(page.locator("h1")).to_contain_text("bank")
    page.keyboard.down("a")  # the repeat, which arrives on the next claim
    page.keyboard.up("a")
    accept = page.get_by_role("button", name="Accept a", exact=True)
    accept.click()
    expect(page.locator("h1")).to_contain_text("hotel")
    accept.hover()
    page.mouse.down(click_count=2)  # the second half of a double click, likewise
    page.mouse.up(click_count=2)
    page.wait_for_load_state("networkidle")
    assert [row["decision"] for row in site.exported() if row["id"] in names] == ["accepted", "accepted", None, None]


def test_an_edit_survives_a_lost_network_a_lost_login_and_a_new_check(page, site):
    wording = "The tower is 40 metres tall, says the survey."
    paste(page, "The tower is 70 metres tall.", "The tower is 40 metres tall.")
    box = page.get_by_label("Your wording")
    press(page, "e")
    box.fill(wording)

    page.context.set_offline(True)
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)

    page.context.clear_cookies(name="factcheck_session")
    press(page, "Enter")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(site.password)
    press(page, "Enter")
    expect(box).to_have_value(wording)

    press(page, "Escape", "x")
    expect(page.locator(".history").get_by_text("found that")).to_have_count(2)
    expect(box).to_have_value(wording)
    box.press("Enter")
    expect(page.get_by_text("wrote a correction").first).to_be_visible()
    assert wording in [row["final_text"] for row in site.exported()]


def test_pages_fit_a_phone_whose_menu_leads_everywhere(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ["Check a claim", "Import claims", "People", "Jobs", "Audit trail", "Queue"]:
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
    page.goto(f"{site.url}/p/newsroom/claims/1/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_api_reference_loads_from_this_site_alone(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.locator("#show-menu").click()
    page.get_by_role("link", name="API reference").click()
    expect(page.locator("#pages [aria-current]")).to_have_text("API reference")
    page.get_by_text("/api/v1/tokens/", exact=True).click()
    expect(page.get_by_text("List your tokens.")).to_be_visible()
    assert all(url.startswith(site.url) for url in asked)


def test_from_an_uploaded_document_to_a_claim_checked_with_no_evidence(page, tmp_path):
    (tmp_path / "mill.md").write_text("# Saltney Mill\n\nSaltney Mill opened in 1903. It has four sails.")
    page.get_by_role("link", name="Add your documents").click()
    page.get_by_role("link", name="demo").click()
    page.get_by_label("Files").set_input_files(tmp_path / "mill.md")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("1 added")).to_be_visible()
    paste(page, "Saltney Mill opened in 1930.", "")
    expect(page.locator("h1 ins")).to_have_text("1903")

    press(page, "f")
    page.get_by_label("A claim, or some words").fill("Tomás Ferreira")
    press(page, "Enter")
    expect(page.locator("figure", has_text="Ferreira").get_by_label("Use it")).to_be_visible()
    press(page, "1", "a")
    expect(page.locator(".explanation")).to_be_visible()
    page.locator("figure", has_text="Ferreira").get_by_role("button", name="Remove").click()
    expect(page.locator(".history")).to_contain_text("revised")
    expect(page.locator("figure", has_text="Ferreira")).to_have_count(0)

    answer(page, "O")
    answer(page, ">")
    answer(page, "j", "Enter")
    page.get_by_role("link", name="Remove Saltney Mill").click()
    answer(page, "b")  # keep it
    answer(page, "j", "x")
    page.get_by_role("button", name="Remove for good").click()
    expect(page.get_by_text("10 documents")).to_be_visible()
