// A site: its rule book beside the readings, and the questions put to it. Only "Store" writes.

const DECISIONS = {
  permit: ["good", "Permit", "The rules allow it."],
  deny: ["bad", "Deny", "The rules do not allow it."],
  undetermined: ["unsure", "Undetermined", "It turns on something that is not known."],
};
const DEPOT = {
  name: "example",
  document: [
    "1. Any pallet above 400 kg counts as heavy.",
    "2. Tugs may enter any bay.",
    "3. A tug must not enter a bay that is wet.",
    "4. Tugs may carry any pallet.",
    "5. Only reinforced tugs may carry heavy pallets.",
  ].join("\n"),
  changes: JSON.stringify({
    "T-1": { type: "tug", attributes: { reinforced: false } },
    "T-2": { type: "tug", attributes: { reinforced: true } },
    "Bay 1": { type: "bay", attributes: { wet: false } },
    "Bay 2": { type: "bay", attributes: {} },
    "P-7": { type: "pallet", attributes: { weight: "640 kg" } },
    "P-8": { type: "pallet", attributes: { weight: "90 kg" } },
  }),
};
const ASKS_PERMISSION = /^\s*(may|can|could|is it (ok|okay|allowed|permitted))\b|^\s*(is|are)\b.*\b(allowed|permitted)\b/i;

const sitePath = (name, rest = "") => `/v1/sites/${encodeURIComponent(name.trim()).replaceAll(".", "%2E")}${rest}`;

async function storedSite(name) {
  const exchange = await send({ method: "GET", path: sitePath(name) });
  return exchange.reply.error?.code === "no_such_site" ? null : replyOf(exchange);
}

/** The rule's text, with the words that its problems quote marked. */
function troubledText({ text, problems }) {
  const quoted = problems.flatMap((problem) => [...problem.matchAll(/["“]([^"”]+)["”]/g)].map((match) => match[1]));
  const spans = quoted.map((words) => [text.toLowerCase().indexOf(words.toLowerCase()), words.length]);
  const pieces = [];
  let position = 0;
  for (const [start, length] of spans.toSorted(([a], [b]) => a - b)) {
    if (start < position) continue;
    pieces.push(text.slice(position, start), h("mark.bad", text.slice(start, (position = start + length))));
  }
  return [pieces, text.slice(position)];
}

function ruleTable({ rules, conflicts }, deciding = []) {
  const row = (rule) =>
    h(
      deciding.includes(rule.id) ? "div.rule.deciding" : "div.rule",
      h("span.tag", rule.id),
      h("div.wording", troubledText(rule)),
      h(
        "div.reading",
        rule.understood ? [h("span.tag.hue-0", rule.kind), " ", rule.reading] : h("span.tag.bad", "not understood"),
        rule.problems.map((problem) => h("div.note", problem)),
      ),
    );
  return [
    titled("Each rule, and how it is read", rules, () => rules.map(row)),
    titled("Conflicts", conflicts.map((one) => `${one.rules.join(" and ")}: ${one.because}`), bullets),
  ];
}

function readBack(reply, state) {
  const unread = reply.rules.filter((rule) => !rule.understood).length;
  const title = unread ? `${unread} of ${reply.rules.length} not understood` : `${reply.rules.length} read`;
  return [headline(unread ? "unsure" : "good", title, state), ruleTable(reply)];
}

function decisionView(decision) {
  return [
    headline(...DECISIONS[decision.decision]),
    titled("Because", decision.because, numbered),
    titled("Duties", decision.duties, bullets),
    titled("Missing", decision.missing, bullets),
  ];
}

const site = {
  examples: {
    "A refusal": { ...DEPOT, question: "May T-1 carry P-7?" },
    "A missing fact": { ...DEPOT, question: "May T-2 enter Bay 2?" },
    "Which?": { ...DEPOT, question: "Which pallets are heavy?" },
  },
  // The name and rules version of what this page last opened or stored, so that nothing else is overwritten unseen.
  seen: null,

  mount(panel) {
    this.panel = panel;
    this.things = new ThingsTable(panel.form.querySelector(".things"), panel.form.elements.changes);
    for (const action of ["open", "preview", "store"]) {
      panel.form.querySelector(`[data-action=${action}]`).onclick = () => panel.run((fields) => this[action](fields));
    }
  },

  changed() {
    this.things?.draw(this.seen?.name === this.panel.form.elements.name.value.trim() ? this.seen.things : []);
  },

  async run(fields) {
    const stored = fields.question.trim() && (await storedSite(fields.name));
    if (!stored) return this.preview(fields, "Store the site to put questions to it.");
    this.seen ??= stored.document === fields.document ? stored : null;
    this.changed();
    const isDecision = ASKS_PERMISSION.test(fields.question);
    const { upsert, delete: deleted } = this.things.request();
    const request = { question: fields.question, ...(fields.now && { now: fields.now }), ...(upsert.length && { suppose: upsert }) };
    const exchange = await send(posting(sitePath(fields.name, isDecision ? "/decide" : "/ask"), request));
    const reply = replyOf(exchange);
    const notes = [
      stored.document !== fields.document && "The stored rules answered, and they differ from those in the form.",
      upsert.length > 0 && "The table's unstored changes were supposed.",
      deleted.length > 0 && "Rows that you removed still count until you store.",
    ];
    const view = [isDecision ? decisionView(reply) : answerView(reply), present(notes).map((note) => h("p.caveat", note))];
    return { exchange, view: [view, ruleTable(stored, reply.rules)] };
  },

  async preview(fields, state = "Nothing was stored.") {
    const exchange = await this.write("PUT", sitePath(fields.name, "/rules"), { document: fields.document, dry_run: true });
    return { exchange, view: readBack(replyOf(exchange), state) };
  },

  async open(fields) {
    const exchange = await send({ method: "GET", path: sitePath(fields.name) });
    const { name, document, complete, version } = (this.seen = replyOf(exchange));
    this.panel.draft.replace({ ...fields, document, default: this.seen.default, complete: complete.join(", "), changes: "" });
    return { exchange, view: readBack(this.seen, `${name} is at version ${version}.`), isCurrent: true };
  },

  async store(fields) {
    const stored = await storedSite(fields.name);
    const isUnseen = stored && (this.seen?.name !== stored.name || this.seen.document !== stored.document);
    if (isUnseen && !confirm(`The site “${stored.name}” has rules that you have not opened. Replace them?`)) {
      throw new Error("Nothing was stored.");
    }
    const complete = listed(fields.complete);
    const facts = replyOf(await this.write("PATCH", sitePath(fields.name, "/facts"), { ...this.things.request(), complete }));
    const book = { document: fields.document, default: fields.default };
    const exchange = await this.write("PUT", sitePath(fields.name, "/rules"), book);
    const reply = replyOf(exchange);
    this.seen = await storedSite(fields.name);
    this.things.forget(fields.changes);
    const view = [readBack(reply, `Stored as version ${reply.version}.`), titled("Problems in the table", facts.problems, bullets)];
    return { exchange, view, isCurrent: this.panel.draft.fields.document === fields.document };
  },

  write(method, path, body) {
    return send({ ...posting(path, body), method, key: document.getElementById("write-key").value.trim() });
  },
};
