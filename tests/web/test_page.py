import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.gateway.test_openapi import OPERATIONS
from tests.web.browser import chromium, settled

MARKUP = '<img src=x onerror=alert(1)> "it\'s" $HOME `id` </script>'
TOOLS = ["entail", "interpret", "ground", "analogy", "affordance"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(program):
    with chromium(program("chromium")) as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """Fails the test if a script breaks, or if anything is asked of another server."""
    faults = []
    with browser.new_context(
        base_url=server.url, permissions=["clipboard-read", "clipboard-write"]
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        yield page
    assert not faults


def ask(page, tool, **fields):
    page.goto(f"/#{tool}")
    panel = settled(page)
    for name, text in fields.items():
        panel.locator(f"form [name={name}]").fill(text)
    page.keyboard.press("Control+Enter")
    return settled(page)


def copied(page, button):
    page.get_by_role("button", name=button).click()
    expect(page.locator("#toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_verdict_comes_with_its_axiom_proof_and_derivations(page):
    panel = ask(page, "entail", premises="A dog is sleeping.", hypothesis="An animal is sleeping.")
    expect(panel.locator(".headline strong")).to_have_text("Entailment")
    expect(panel.locator(".answer tr")).to_contain_text(["dog hypernym animal"])
    assert panel.locator("ol.steps li").count() > 1
    derivation = panel.locator(".derivation").first
    expect(derivation.locator(".word")).to_have_text(["A", "dog", "is", "sleeping", "."])
    expect(derivation.locator(".category").last).to_have_text("S[dcl]")
    assert derivation.locator(".formula").count() == derivation.locator(".category").count()
    page.get_by_label("Lambda terms").uncheck()
    expect(derivation.locator(".formula").first).to_be_hidden()


def test_an_unknown_verdict_shows_what_stayed_open(page):
    panel = ask(page, "entail", premises="A robot lifts a box.", hypothesis="A robot lifts a red box.")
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
    ("tool", "field"), [("entail", "premises"), ("interpret", "text"), ("ground", "phrase"), ("analogy", "a")]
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
        servers.one_process(tmp_path, api_key="sesame") as stack,
        browser.new_page(http_credentials=login) as page,
    ):
        page.goto(stack.url)
        expect(settled(page).locator(".headline strong")).to_have_text("Entailment")
        assert "$SYLLOG_API_KEY" in page.locator(".curl").text_content()
        assert "sesame" not in page.content()
