import json
import re
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests import servers
from tests.gateway.test_openapi import OPERATIONS
from tests.web.browser import ask, settled

MARKUP = '<img src=x onerror=alert(1)> "it\'s" $HOME `id` </script>'
TOOLS = ["entail", "site", "interpret", "ground", "analogy", "affordance"]


def copied(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.locator("#toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_verdict_comes_with_its_axiom_proof_and_derivations(page):
    panel = ask(page, "entail", premises="A dog is sleeping.", hypothesis="An animal is sleeping.")
    expect(panel.locator(".headline strong")).to_have_text("Entailment")
    expect(panel.locator(".answer tr")).to_contain_text(["dog hypernym animal"])
    expect(panel.locator("h3:text('Because') + ol")).to_contain_text("A dog is sleeping")
    expect(panel.locator(".logic .formula").first).to_be_hidden()
    panel.get_by_text("Formulas and proof").click()
    expect(panel.locator(".logic .formula").first).to_be_visible()
    assert panel.locator(".logic ol.steps li").count() > 1
    derivation = panel.locator(".derivation").first
    expect(derivation.locator(".word")).to_have_text(["A", "dog", "is", "sleeping", "."])
    expect(derivation.locator(".category").last).to_have_text("S[dcl]")
    assert derivation.locator(".formula").count() == derivation.locator(".category").count()
    page.get_by_label("Lambda terms").uncheck()
    expect(derivation.locator(".formula").first).to_be_hidden()


def test_an_unknown_verdict_shows_what_stayed_open(page):
    panel = ask(page, "entail", premises="A robot lifts a box.", hypothesis="A robot lifts a red box.")
    expect(panel.locator("h3:text('Because') + ol")).to_contain_text("red")
    expect(panel.locator("h3:text('Open subgoals') + ul")).to_contain_text("red")


def test_a_refusal_replaces_the_last_answer(page):
    panel = ask(page, "entail", hypothesis="very " * 201)
    expect(panel.get_by_role("alert")).to_contain_text("200 tokens")
    expect(panel.locator(".derivation")).to_have_count(0)


def test_slots_are_marked_in_the_text(page):
    panel = ask(page, "interpret", text="🤖 Bring the red mug to the kitchen.")
    expect(panel.locator("mark[data-slot=object]")).to_have_text("the red mug")
    expect(panel.locator("mark[data-slot=destination]")).to_have_text("the kitchen")


def test_offsets_are_plotted_before_and_after(page):
    panel = ask(page, "analogy", a="man", b="king", c="woman", pairs="boy prince")
    expect(panel.locator(".headline strong")).to_have_text("queen")
    expect(panel.locator("figcaption")).to_have_text(["Before retrofitting", "After retrofitting"])
    expect(panel.locator("svg line")).to_have_count(6)


@pytest.mark.parametrize("tool", TOOLS)
def test_every_example_is_answered_and_fits_a_narrow_screen(page, tool):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"/#{tool}")
    for example in settled(page).locator(".examples button").all():
        example.click()
        assert not settled(page).get_by_role("alert").all_inner_texts()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("tool", "field"),
    [
        ("entail", "premises"),
        ("site", "document"),
        ("interpret", "text"),
        ("ground", "phrase"),
        ("analogy", "a"),
    ],
)
def test_text_stays_text(page, tool, field):
    panel = ask(page, tool, **{field: MARKUP})
    assert "<img" in panel.locator(".answer").text_content()
    assert page.locator("img").count() == 0


def test_the_copied_curl_line_gives_the_same_reply(page, program):
    program("curl")
    panel = ask(page, "entail", premises="The door isn't open.", hypothesis="It's $HOME's `door`.")
    printed = subprocess.check_output(copied(page, "Copy as curl"), shell=True)
    assert json.loads(printed) == json.loads(panel.locator(".reply").text_content())


def test_a_link_restores_the_input_and_back_undoes_it(page):
    ask(page, "entail", premises="A ball is rolling.", hypothesis="A ball is not rolling.")
    page.locator("#entail summary", has_text="Options").click()
    page.get_by_label("one scene").check()
    page.get_by_role("button", name="Prove").click()
    settled(page)
    other = page.context.new_page()
    other.goto(copied(page, "Copy link"))
    expect(settled(other).locator(".headline strong")).to_have_text("Contradiction")
    expect(other.get_by_label("one scene")).to_be_visible()
    page.go_back()
    expect(page.locator("#entail .headline strong")).to_have_text("Unknown")


def test_arrow_keys_move_between_tabs(page):
    page.goto("/")
    settled(page)
    for key, name in [("Tab", "Entailment"), ("ArrowLeft", "API"), ("Home", "Entailment")]:
        page.keyboard.press(key)
        expect(page.get_by_role("tab", name=name, selected=True)).to_be_focused()
        expect(page.get_by_role("tabpanel")).to_have_accessible_name(name)


def test_the_api_browser_describes_every_route_and_calls_one(page):
    page.goto("/#api")
    expect(page.locator(".operation")).to_have_count(len(OPERATIONS))
    page.evaluate("document.querySelectorAll('.operation').forEach((card) => (card.open = true))")
    expect(page.get_by_role("button", name="Send")).to_have_count(len(OPERATIONS))
    prove = page.locator(".operation", has=page.get_by_text("/v1/prove", exact=True))
    prove.get_by_role("button", name="Send").click()
    expect(prove.locator(".reply")).to_contain_text('"label": "entailment"')


def test_a_browser_gives_the_key_as_a_password(browser, tmp_path):
    login = {"username": "", "password": "sesame"}
    with (
        servers.one_process(tmp_path, api_key="sesame", write_key="barley") as stack,
        browser.new_page(http_credentials=login) as page,
    ):
        page.goto(stack.url)
        expect(settled(page).locator(".headline strong")).to_have_text("Entailment")
        assert "$SYLLOG_API_KEY" in page.locator(".curl").text_content()
        page.get_by_role("tab", name="Sites").click()
        settled(page).get_by_role("button", name="Store").click()
        expect(settled(page).get_by_role("alert")).to_contain_text("SYLLOG_WRITE_KEY")
        settled(page).get_by_text("Options").click()
        page.get_by_label("Write key").fill("barley")
        settled(page).get_by_role("button", name="Store").click()
        expect(settled(page).locator(".headline")).to_contain_text("Stored")
        kept = page.content() + page.url + page.evaluate("JSON.stringify(sessionStorage)")
        assert "sesame" not in kept and "barley" not in kept


def test_a_service_that_is_down_is_named_and_other_tabs_go_on(browser, program, tmp_path):
    program("redis-server")
    with servers.split_services(tmp_path) as stack, browser.new_page(base_url=stack.url) as page:
        stack.processes["prover"].kill()
        page.goto("/")
        expect(settled(page).get_by_role("alert")).to_contain_text("prover")
        page.get_by_role("tab", name="Analogies").click()
        expect(settled(page).locator(".ranking tr")).to_have_count(5)


def test_copy_works_on_a_plain_http_host(browser, server):
    def relay(route):
        path = route.request.url.removeprefix("http://robot.test")
        reply = httpx.request(
            route.request.method, server.url + path, content=route.request.post_data, timeout=60
        )
        route.fulfill(
            status=reply.status_code, body=reply.content, content_type=reply.headers["content-type"]
        )

    with browser.new_page() as page:
        page.route("http://robot.test/**", relay)
        page.goto("http://robot.test/")
        assert page.evaluate("navigator.clipboard") is None
        settled(page).get_by_role("button", name="Copy as curl").click()
        page.get_by_label("Hypothesis").fill("")
        page.keyboard.press("Control+v")
        expect(page.get_by_label("Hypothesis")).to_have_value(
            re.compile("^curl -s 'http://robot.test/v1/entail'")
        )
