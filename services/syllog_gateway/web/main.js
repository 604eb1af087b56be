// Tabs, forms and the address. The input lives after the #, which browsers never send to a server.

const TOOLS = { entail, interpret, ground, analogy, affordance };
const tabs = [...document.querySelectorAll("[role=tab]")];
const panelId = (tab) => tab.getAttribute("aria-controls");

class Panel {
  #latest;

  constructor(id, tool) {
    Object.assign(this, { id, tool, section: document.getElementById(id) });
    this.form = this.section.querySelector("form");
    this.answer = h("div.answer", { "aria-live": "polite" });
    this.below = h("div.below");
    this.section.append(this.answer, this.below);
    const examples = Object.entries(tool.examples).map(([label, fields]) =>
      h("button", { type: "button", onclick: () => this.ask(fields) }, label),
    );
    this.form.append(h("div.examples", h("h3", "Examples"), h("div.buttons", examples)));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask(this.fields);
    });
  }

  get fields() {
    return Object.fromEntries(new FormData(this.form));
  }

  set fields(values) {
    this.form.reset();
    for (const control of this.form.querySelectorAll("[name]")) {
      if (!values[control.name]) continue;
      const initial = control.type === "checkbox" ? "" : control.value;
      if (control.type === "checkbox") control.checked = true;
      else control.value = values[control.name];
      // An option that changes the answer must not stay out of sight.
      if (control.value !== initial) control.closest("details")?.setAttribute("open", "");
    }
  }

  get hash() {
    return `#${this.id}?${new URLSearchParams(Object.entries(this.fields).filter(([, value]) => value))}`;
  }

  ask(fields) {
    this.fields = fields;
    if (location.hash !== this.hash) history.pushState(null, "", this.hash);
    // On a narrow screen the answer is below the form.
    this.run().then(() => this.answer.querySelector(".headline")?.scrollIntoView({ block: "nearest" }));
  }

  open(query) {
    if (query) this.fields = Object.fromEntries(new URLSearchParams(query));
    else if (this.#latest) return;
    else this.fields = Object.values(this.tool.examples)[0];
    this.run();
  }

  async run() {
    const run = (this.#latest = Symbol());
    const show = (place, ...content) => run === this.#latest && place.replaceChildren(...present(content));
    const { fields, tool } = this;
    const link = address("/") + this.hash;
    let place = this.answer;
    this.section.setAttribute("aria-busy", true);
    try {
      const request = tool.request(fields);
      const exchange = await send(posting(tool.path, request));
      const reply = replyOf(exchange);
      show(place, h("div.card", await tool.answer(reply, request, fields), exchangeFooter(exchange, { link })));
      place = this.below;
      show(place, await tool.below?.(reply, request));
    } catch (error) {
      show(this.below);
      show(place, h("div.card.failed", { role: "alert" }, failure(error)));
    }
    if (run === this.#latest) this.section.setAttribute("aria-busy", false);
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
