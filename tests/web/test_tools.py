"""What each tab shows of its reply."""

from playwright.sync_api import expect

from tests.web.browser import ask, settled


def test_premises_are_labelled_and_any_derivation_opens(page):
    others = [f"Locker {number} is shut." for number in range(1, 11)]
    premises = ["The kiln is hot.", *others, "Lockers 20 and 21 are red and blue respectively."]
    panel = ask(page, "entail", premises="\n".join(premises), hypothesis="The kiln is hot.")
    expect(panel.locator(".use")).to_have_text(["used", *["not used"] * 10, "not understood"])
    expect(panel.locator(".caveat")).to_contain_text("P11")
    panel.locator(".figure summary", has_text="P11").click()
    expect(panel.locator(".derivation .word").first).to_contain_text("locker", ignore_case=True)


def test_a_paragraph_is_split_into_premises(page):
    paragraph = "Dr. Abel is in the lab. Every oven is hot. K2 is an oven."
    panel = ask(page, "entail", premises=paragraph, hypothesis="K2 is hot.")
    expect(panel.locator(".use")).to_have_text(["not used", "used", "used"])


def test_a_which_question_is_answered(page):
    panel = ask(
        page, "entail", premises="K2 is a hot oven.\nK3 is a cold oven.", hypothesis="Which oven is hot?"
    )
    expect(panel.locator(".headline strong")).to_have_text("K2")


def test_japanese_needs_no_option_and_is_drawn_in_its_own_words(page):
    premises = ["20kgより重い箱は危険だ。", "B1は35kgの箱だ。"]
    panel = ask(page, "entail", premises="".join(premises), hypothesis="B1は危険だ。")
    expect(panel.locator(".headline strong")).to_have_text("Entailment")
    expect(panel.locator(".derivation")).to_have_count(3)
    for index, premise in enumerate(premises):
        words = panel.locator(".derivation").nth(index).locator(".word").all_inner_texts()
        assert "".join(words).rstrip("。") == premise.rstrip("。")


def test_a_slot_shows_its_whole_phrase_amount_and_exclusions(page):
    skills = "go: go to {place}\nclean: clean {place}\nwait: wait for {duration}"
    panel = ask(page, "interpret", text="Go to the third floor, then the fifth floor", skills=skills)
    expect(panel.locator(".slot")).to_contain_text(["the third floor", "the fifth floor"])
    panel = ask(page, "interpret", text="clean every room except room 4 and wait for two minutes")
    expect(panel.locator(".slot")).to_contain_text(["not room 4", "= 120 s"])


def test_each_step_stands_under_its_own_condition(page):
    panel = ask(page, "interpret", text="If the hatch is open, close it. If the mop is dry, pick it up.")
    expect(panel.locator(".plan li .guard")).to_have_text(["If the hatch is open:", "If the mop is dry:"])


def test_grounding_gives_a_reason_for_each_candidate(page):
    facts = "O1 is a red cone.\nO2 is a cone.\nO3 is not red."
    panel = ask(page, "ground", phrase="a red cone", facts=facts, candidates="O1, O2 and O3")
    expect(panel.locator(".answer td b")).to_have_text(["O1", "O2", "O3"])
    expect(panel.locator(".answer td:last-child")).to_contain_text(
        ["O1 is a red cone", "red", "O3 is not red"]
    )
    panel = ask(page, "ground", facts="O1 is a red cone.\nO1 is not red.")
    expect(panel.locator(".headline")).to_contain_text("O1 is not red")


def test_a_plot_keeps_its_labels_at_their_ends_and_inside(page):
    pairs = "cold, hot\ninternationalization, telecommunications\none word too many"
    panel = ask(page, "analogy", a="hot", b="cold", c="wet", pairs=pairs)
    expect(panel.locator(".ranking tr")).to_have_count(5)
    expect(panel.locator(".caveat")).to_contain_text("one word too many")
    plot = panel.locator(".plots svg").last
    frame = plot.bounding_box()
    for box in (part.bounding_box() for part in plot.locator("g").all()):
        assert frame["x"] <= box["x"] <= box["x"] + box["width"] <= frame["x"] + frame["width"]
        assert frame["y"] <= box["y"] <= box["y"] + box["height"] <= frame["y"] + frame["height"]
    for lane in (plot.locator("g").nth(0), plot.locator("g").nth(2)):
        assert lane.get_by_text("hot").bounding_box()["x"] < lane.get_by_text("cold").bounding_box()["x"]


def stored(page, name):
    page.goto("/#site")
    settled(page).locator("[name=name]").fill(name)
    page.get_by_role("button", name="Store").click()
    expect(settled(page).locator(".headline")).to_contain_text("Stored")
    return settled(page)


def test_opening_the_sites_tab_stores_nothing_and_marks_trouble(page, http):
    panel = ask(
        page,
        "site",
        name="unstored",
        document="1. Tugs may enter any bay.\n2. Tugs must not enter a bay unless duly and ceteris paribus.",
    )
    expect(panel.locator(".reading")).to_contain_text(["permission", "not understood"])
    expect(panel.locator(".wording mark").first).to_contain_text("ceteris")
    assert not {"unstored", "example"} & {*http.get("/v1/sites").json()["sites"]}


def test_a_decision_highlights_its_rule_and_follows_the_table(page, http):
    panel = stored(page, "quay")
    page.get_by_role("button", name="Ask").click()
    expect(panel.locator(".headline strong")).to_have_text("Deny")
    expect(panel.locator(".deciding .wording")).to_contain_text(["Only reinforced tugs"])
    http.patch("/v1/sites/quay/facts", json={"upsert": [{"id": "P-7", "attributes": {"colour": "grey"}}]})
    page.get_by_label("P-7 weight").fill("120 kg")
    page.get_by_role("button", name="Ask").click()
    expect(panel.locator(".headline strong")).to_have_text("Permit")
    page.get_by_role("button", name="Remove P-8").click()
    page.get_by_role("button", name="Store").click()
    expect(panel.locator(".headline")).to_contain_text("Stored")
    things = {thing["id"]: thing["attributes"] for thing in http.get("/v1/sites/quay").json()["things"]}
    assert things["P-7"] == {"weight": "120 kg", "colour": "grey"} and "P-8" not in things


def test_rules_that_were_not_opened_are_not_replaced_unasked(page, http):
    http.put("/v1/sites/live/rules", json={"document": "Carts may enter any shed."})
    page.goto("/#site")
    settled(page).locator("[name=name]").fill("live")
    page.get_by_role("button", name="Store").click()  # Playwright says no to the dialog.
    expect(settled(page).get_by_role("alert")).to_contain_text("Nothing was stored")
    page.get_by_role("button", name="Open").click()
    expect(page.locator("[name=document]")).to_have_value("Carts may enter any shed.")


def test_a_dialogue_goes_on_against_a_site(page):
    stored(page, "wharf")
    skills = "carry: carry {load} to {place}"
    panel = ask(page, "interpret", text="carry the heavy pallet", skills=skills, site="wharf", actor="T-1")
    expect(panel.locator(".question")).to_be_visible()
    panel.locator("[name=text]").fill("to bay one")
    page.keyboard.press("Control+Enter")
    expect(panel.locator(".headline strong")).to_have_text("Forbidden")
    expect(panel.locator(".slot")).to_contain_text(["= P-7", "= Bay 1"])
    expect(panel.locator(".answer tr")).to_contain_text(["carry the heavy pallet"])
