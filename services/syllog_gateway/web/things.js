// A site's things as a table. Only the edits are kept and sent, so facts that a controller streams meanwhile stay.

const MAX_ROWS_SHOWN = 50;

const cellText = (value) => (Array.isArray(value) ? `[${value.join("; ")}]` : String(value ?? ""));

/** As in a CSV file: an empty cell is unknown, and `[A-1; A-2]` is a list. */
function cellValue(text) {
  if (/^\[.*\]$/.test(text)) return listed(text.slice(1, -1));
  if (/^(true|yes|false|no)$/i.test(text)) return /^(true|yes)$/i.test(text);
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) ? Number(text) : text || null;
}

class ThingsTable {
  #stored = [];
  #drawn;
  #columns = new Set();

  /** `field` holds the edits as JSON: by id, the part of the row that changed, or null for a removed row. */
  constructor(place, field) {
    this.field = field;
    this.body = h("div.scroller", { tabindex: 0 });
    const input = (label) => h("input", { "aria-label": label, placeholder: label, oninput: (event) => event.stopPropagation() });
    const [filter, id, type, column] = ["Find", "New id", "Its type", "New attribute"].map(input);
    const adder = (label, inputs, add) => {
      const onclick = () => {
        if (inputs.every((one) => one.value.trim())) add(...inputs.map((one) => one.value.trim()));
        else return inputs.find((one) => !one.value.trim()).focus();
        for (const one of inputs) one.value = "";
        this.#redraw();
      };
      return h("div.row", inputs, h("button", { type: "button", onclick }, label));
    };
    (this.filter = filter).addEventListener("input", () => this.#redraw());
    place.append(
      filter,
      this.body,
      adder("Add thing", [id, type], (name, kind) => this.#edit(name, { type: kind })),
      adder("Add column", [column], (name) => this.#columns.add(name)),
    );
  }

  get #edits() {
    return new Map(Object.entries(JSON.parse(this.field.value || "{}")));
  }

  request() {
    const edits = [...this.#edits];
    return {
      upsert: edits.filter(([, edit]) => edit).map(([id, edit]) => ({ id, ...edit })),
      delete: edits.filter(([, edit]) => !edit).map(([id]) => id),
    };
  }

  /** Called once `sent` is stored. Edits that were made meanwhile are kept. */
  forget(sent) {
    this.#set(this.field.value === sent ? "" : this.field.value);
    this.#redraw();
  }

  /** Typing in a cell must not redraw it. */
  draw(stored) {
    const isNew = stored !== this.#stored && stored.length + this.#stored.length > 0;
    this.#stored = stored;
    if (isNew || this.field.value !== this.#drawn) this.#redraw();
  }

  #edit(id, change) {
    const edits = this.#edits;
    const earlier = edits.get(id);
    edits.set(id, change && { ...earlier, ...change, attributes: { ...earlier?.attributes, ...change.attributes } });
    this.#set(JSON.stringify(Object.fromEntries(edits)));
  }

  #set(text) {
    this.#drawn = this.field.value = text;
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #redraw() {
    this.#drawn = this.field.value;
    const rows = new Map(this.#stored.map((thing) => [thing.id, thing]));
    for (const [id, edit] of this.#edits) {
      if (edit) rows.set(id, { ...rows.get(id), ...edit, id, attributes: { ...rows.get(id)?.attributes, ...edit.attributes } });
      else rows.delete(id);
    }
    const wanted = this.filter.value.trim().toLowerCase();
    const found = [...rows.values()].filter(({ id, type }) => `${id} ${type}`.toLowerCase().includes(wanted));
    const shown = found.slice(-MAX_ROWS_SHOWN);
    const columns = [...new Set([...shown.flatMap((thing) => Object.keys(thing.attributes)), ...this.#columns])];
    const cell = (id, label, value, change) =>
      h("td", h("input", { "aria-label": `${id} ${label}`, value, oninput: ({ target }) => this.#edit(id, change(target.value.trim())) }));
    const remove = (id) => () => {
      this.#edit(id, null);
      this.#redraw();
    };
    const row = ({ id, type, attributes }) =>
      h(
        "tr",
        h("th", id),
        cell(id, "type", type ?? "", (text) => ({ type: text || null })),
        columns.map((name) => cell(id, name, cellText(attributes[name]), (text) => ({ attributes: { [name]: cellValue(text) } }))),
        h("td", h("button", { type: "button", "aria-label": `Remove ${id}`, onclick: remove(id) }, "×")),
      );
    this.filter.hidden = rows.size <= MAX_ROWS_SHOWN && !wanted;
    this.body.replaceChildren(
      h("table", h("tr", ["id", "type", ...columns].map((name) => h("th", name))), shown.map(row)),
      h("p.note", found.length > shown.length ? `The last ${shown.length} of ${found.length}.` : ""),
    );
  }
}
