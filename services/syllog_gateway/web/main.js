// Tabs, forms and the address. The input lives after the #, which browsers never send to a server.

const TOOLS = { entail, site, interpret, ground, analogy, affordance };
const tabs = [...document.querySelectorAll("[role=tab]")];
const panelId = (tab) => tab.getAttribute("aria-controls");

class Panel {
  #latest;
  #answered; // the input that the answer on show is for

  constructor(id, tool) {
    Object.assign(this, { id, tool, section: document.getElementById(id) });
    this.form = this.section.querySelector("form");
    this.status = h("p.status", { role: "status" });
    this.answer = h("div.answer", { "aria-live": "polite" });
    this.below = h("div.below");
    this.section.append(h("div.result", this.status, this.answer), this.below);
    this.draft = new Draft(id, this.form, () => this.#changed());
    tool.mount?.(this);
    const examples = Object.entries(tool.examples).map(([label, fields]) => {
      const onclick = () => {
        this.draft.replace(fields);
        this.submit(false);
      };
      return h("button", { type: "button", onclick }, label);
    });
    this.form.append(h("div.examples", h("h3", "Examples"), h("div.buttons", examples)));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(true);
    });
  }

  get hash() {
    return `#${this.id}?${this.draft.query}`;
  }

  /** Only what the user sends by hand goes on with a dialogue. */
  submit(isByHand) {
    this.draft.sent();
    if (location.hash !== this.hash) history.pushState(null, "", this.hash);
    // On a narrow screen the answer is below the form.
    this.run((fields) => this.tool.run(fields, isByHand)).then(() =>
      this.answer.querySelector(".headline")?.scrollIntoView({ block: "nearest" }),
    );
  }

  open(query) {
    if (query && !this.draft.isUnder(query)) {
      this.draft.replace(Object.fromEntries(new URLSearchParams(query)));
      this.draft.sent();
    } else if (this.#latest) return;
    else if (this.draft.isBlank) this.draft.replace(Object.values(this.tool.examples)[0]);
    this.run((fields) => this.tool.run(fields, false));
  }

  /** `action` gives the `exchange`, its `view`, and perhaps what goes `below`. */
  async run(action) {
    const run = (this.#latest = Symbol());
    const [link, query] = [address("/") + this.hash, this.draft.query];
    this.section.setAttribute("aria-busy", true);
    this.#changed();
    const { exchange, view, below, isCurrent, error } = await action(this.draft.fields).catch((error) => ({ error }));
    if (run !== this.#latest) return;
    this.answer.replaceChildren(
      error ? h("div.card.failed", { role: "alert" }, failure(error)) : h("div.card", view, exchangeFooter(exchange, { link })),
    );
    this.below.replaceChildren(...present([below]));
    this.#answered = isCurrent ? this.draft.query : query;
    this.section.setAttribute("aria-busy", false);
    this.#changed();
  }

  #changed() {
    const isWaiting = this.section.getAttribute("aria-busy") === "true";
    const isStale = this.#answered !== undefined && this.#answered !== this.draft.query;
    this.section.classList.toggle("stale", isStale);
    this.status.classList.toggle("waiting", isWaiting);
    this.status.textContent = isWaiting ? "Waiting for the server…" : isStale ? "The input has changed since this answer." : "";
    this.tool.changed?.();
  }
}

const panels = new Map(Object.entries(TOOLS).map(([id, tool]) => [id, new Panel(id, tool)]));

async function followAddress() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  const current = tabs.find((tab) => panelId(tab) === name) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === current);
    tab.tabIndex = tab === current ? 0 : -1;
    document.getElementById(panelId(tab)).hidden = tab !== current;
  }
  document.title = `${current.textContent} · Syllog`;
  const section = document.getElementById(panelId(current));
  if (panels.has(section.id)) return panels.get(section.id).open(query);
  if (section.querySelector(".operation")) return;
  section.replaceChildren(...present(await reference().catch((error) => [h("div.card.failed", failure(error))])));
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => {
    history.pushState(null, "", `#${panelId(tab)}`);
    followAddress();
  });
  tab.addEventListener("keydown", ({ key }) => {
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
    if (target === undefined) return;
    tabs.at(target).focus();
    tabs.at(target).click();
  });
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
addEventListener("popstate", followAddress);

const info = await get("/v1/info").catch(() => null);
server.needsKey = info?.needs_key;
document.getElementById("release").textContent = info ? `v${info.release}` : "";
followAddress();
