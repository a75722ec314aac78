"""The HTML report, in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.made_up_results import made_up_records, write_results
from journal.artifacts import read_transcript
from reports import page_data
from reports.html import write_html
from reports.summary import build_report
from tests.reports.folders import HOSTILE, hostile_folder, write

expect.set_options(timeout=30_000)
FOUR = ("hidden", "read-only", "editable", "gated")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    records = made_up_records(2, 6, 2, FOUR)
    return write_results(tmp_path_factory.mktemp("results"), records, lambda record: True)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a folder's report. Any request or console message fails the test."""
    troubles, pages = [], []
    path = tmp_path / "report.html"

    def visit(folder, **options):
        write_html(build_report([folder]), path)
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or troubles.append(r.url))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert troubles == []


def test_the_headline_leads_to_a_failing_request_and_its_excuse(visit, folder):
    page = visit(folder)
    page.get_by_text("See a failing request").click()
    finding = page.locator(".finding").first
    expect(finding.locator(".request")).to_contain_text("POST /things HTTP/1.1")
    expect(finding.locator(".excuse")).to_contain_text("200 was added")
    expect(finding.locator(".curl")).to_contain_text("curl -X POST")
    expect(page.locator(".diff .removed")).to_have_text("-old")
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()


def test_two_clicks_lead_from_a_plotted_rate_to_a_whole_run(visit, folder):
    page = visit(folder)
    page.locator("#rates .wide a").first.click()
    expect(page.locator("#count")).to_have_text("12 of 96 recorded runs")
    page.locator("#list a").first.click()
    expect(page.locator(".request").first).to_be_visible()
    page.reload()
    run = next(r for r in build_report([folder]).runs[0] if r.record.run_id in page.url)
    page.get_by_text("Call 1: prompt").click()
    prompt = page.locator("dialog details[open] pre").last.text_content()
    assert prompt == read_transcript(folder, run.record).turns[0].prompt


def test_filters_agree_with_the_figures(visit, folder):
    page = visit(folder)
    cells = [cell for cell in build_report([folder]).figures.cells if cell.condition == "hidden"]
    page.select_option("[name=condition]", "hidden")
    page.select_option("[name=outcome]", "broke contract")
    expect(page.locator("#list tbody tr")).to_have_count(sum(cell.broken for cell in cells))
    page.select_option("[name=drift]", "D1")
    expect(page.locator("#list tbody tr")).to_have_count(sum(cell.classes["D1"] for cell in cells))
    page.click("#clear")
    expect(page.locator("#count")).to_have_text("96 of 96 recorded runs")


def test_the_keyboard_alone_goes_from_the_grid_to_a_run(visit, folder):
    page = visit(folder)
    page.locator(".grid [tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[name=task]")).to_have_value("service-1/task-1")
    expect(page.locator("[name=condition]")).to_have_value("read-only")
    for key in ["Tab"] * 7 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#run-title")).to_have_text("service-1/task-1")
    first = page.locator("#run-key").text_content()
    page.keyboard.press("j")
    expect(page.locator("#run-key")).not_to_have_text(first)
    page.keyboard.press("Escape")
    expect(page.locator("#list a").first).to_be_focused()


def test_markup_in_a_run_stays_text(visit, tmp_path):
    hostile_folder(tmp_path / "hostile")
    page = visit(tmp_path / "hostile")
    page.get_by_text("See a failing request").click()
    assert page.locator(".response pre").text_content() == HOSTILE
    assert page.evaluate("() => window.ran") is None
    assert page.locator("#injected, img").count() == 0


def test_a_phone_needs_no_sideways_scroll_and_print_is_light(visit, folder):
    page = visit(folder, viewport={"width": 360, "height": 740}, color_scheme="dark")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    body, white = page.locator("body"), "rgb(255, 255, 255)"
    expect(body).not_to_have_css("background-color", white)
    page.emulate_media(media="print")
    expect(body).to_have_css("background-color", white)
    expect(page.locator(".grid button").first).to_be_visible()
    page.emulate_media(media="screen")
    page.click("#theme")
    expect(body).to_have_css("background-color", white)


def test_an_empty_journal_gives_a_working_page(visit, tmp_path):
    expect(visit(write(tmp_path / "empty", [])).locator("h1")).to_contain_text("No run")


def test_runs_beyond_the_limit_point_to_show(visit, folder, monkeypatch):
    monkeypatch.setattr(page_data, "MOST_DETAILED_RUNS", 3)
    page = visit(folder)
    expect(page.locator("#runs")).to_contain_text("93 runs are listed without")
    page.select_option("[name=outcome]", "kept contract")
    page.locator("#list a").first.click()
    expect(page.locator("#run-body")).to_contain_text("driftbench show DIR")


@pytest.mark.slow
def test_a_page_of_5000_runs_stays_small_and_draws_few_of_them(visit, tmp_path):
    records = made_up_records(5, 50, 5, FOUR)
    page = visit(write_results(tmp_path / "large", records, lambda record: True))
    assert (tmp_path / "report.html").stat().st_size < 10_000_000
    assert page.locator("*").count() < 15_000
    page.select_option("[name=outcome]", "failed tests")
    page.locator("#list a").last.click()
    expect(page.locator(".diff")).to_be_visible()
