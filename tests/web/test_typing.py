"""Typed text is never lost, and an answer never passes for a newer one."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import ask, settled

TYPED = "The kiln is cold.\nThe flue is shut."


def typed(page, tool="ground", field="facts"):
    page.goto(f"/#{tool}")
    settled(page).locator(f"[name={field}]").fill(TYPED)
    return page.locator(f"#{tool} [name={field}]")


@pytest.mark.parametrize(
    ("tool", "field"), [("ground", "facts"), ("interpret", "skills"), ("site", "document")]
)
def test_text_outlives_another_tab_a_reload_and_going_back(page, tool, field):
    control = typed(page, tool, field)
    page.get_by_role("tab", name="Analogies").click()
    page.reload()
    settled(page)
    page.go_back()
    expect(control).to_be_visible()
    expect(control).to_have_value(TYPED)


def test_text_that_an_example_replaces_can_be_restored(page):
    control = typed(page)
    for example in settled(page).locator(".examples button").all():
        example.click()
    expect(control).not_to_have_value(TYPED)
    page.reload()
    settled(page).get_by_role("button", name="Restore what you typed").click()
    expect(control).to_have_value(TYPED)


def test_text_that_going_back_replaces_can_be_restored(page):
    ask(page, "entail", premises="A gate is open.")
    control = ask(page, "entail", premises="A gate is shut.").locator("[name=premises]")
    control.fill(TYPED)
    page.go_back()
    page.go_back()
    expect(control).not_to_have_value(TYPED)
    settled(page).get_by_role("button", name="Restore what you typed").click()
    expect(control).to_have_value(TYPED)


@pytest.mark.parametrize("then", ["Prove", "A rule"])
def test_undo_glues_nothing_together(page, then):
    page.goto("/")
    control = settled(page).locator("[name=hypothesis]")
    first = control.input_value()
    control.select_text()
    page.keyboard.type("Fog")
    page.get_by_role("button", name=then).click()
    shown = settled(page).locator("[name=hypothesis]").input_value()
    control.press("Control+z")
    assert control.input_value() in ((first, "Fo") if then == "Prove" else (shown,))


def test_an_answer_is_marked_stale_until_its_input_is_back(page):
    panel = ask(page, "entail", hypothesis="A crane is turning.")
    panel.locator("[name=hypothesis]").fill("A crane is rusting.")
    expect(panel.get_by_role("status")).to_contain_text("has changed")
    panel.locator("[name=hypothesis]").fill("A crane is turning.")
    expect(panel.get_by_role("status")).to_have_count(0)


def test_waiting_shows(page):
    page.goto("/")
    settled(page)
    held = []
    page.route("**/v1/entail", lambda route: held.append(route))
    page.get_by_role("button", name="A contradiction").click()
    expect(page.locator("#entail").get_by_role("status")).to_contain_text("Waiting")
    page.wait_for_timeout(100)
    held[0].continue_()
    expect(settled(page).locator(".headline strong")).to_have_text("Contradiction")


def test_a_late_reply_in_the_api_tab_does_not_replace_a_newer_one(page):
    page.goto("/#api")
    card = page.locator(".operation", has=page.get_by_text("/v1/prove", exact=True))
    card.locator("summary").first.click()
    held = []
    page.route("**/v1/prove", lambda route: held.append(route), times=1)
    card.get_by_role("button", name="Send").click()
    expect(card).to_contain_text("Waiting")
    card.get_by_label("Body").fill('{"premises": ["wet(deck)"], "hypothesis": "-wet(deck)"}')
    card.get_by_role("button", name="Send").click()
    expect(card.locator(".reply")).to_contain_text("contradiction")
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(100)
    expect(card.locator(".reply")).to_contain_text("contradiction")
    card.get_by_label("Body").fill("{}")
    expect(card.locator(".stale")).to_have_count(1)
