// A form's text, kept through reloads, and set aside whenever an example or a link takes its place.

const MAX_SET_ASIDE = 5;

class Draft {
  #state;

  /** `onChange` is called whenever the form's fields change, by hand or not. */
  constructor(id, form, onChange) {
    Object.assign(this, { key: `syllog.${id}`, form, onChange });
    // `query` is the address that the fields were typed under.
    this.#state = JSON.parse(sessionStorage.getItem(this.key)) ?? { isTyped: false, query: null, setAside: [] };
    this.offers = h("div.buttons.restore");
    form.querySelector("h2").after(this.offers);
    form.addEventListener("input", () => this.#save({ isTyped: true }));
    if (this.#state.fields) this.#fill(this.#state.fields);
    this.#offer();
  }

  get fields() {
    return Object.fromEntries(new FormData(this.form));
  }

  get isBlank() {
    return !this.#state.fields;
  }

  get query() {
    return String(new URLSearchParams(Object.entries(this.fields).filter(([, value]) => value)));
  }

  isUnder(query) {
    return query === this.#state.query;
  }

  sent() {
    this.#save({ query: this.query });
  }

  replace(fields, isTyped = false) {
    const [earlier, earlierQuery] = [this.fields, this.query];
    this.#fill(fields);
    const isSame = this.query === earlierQuery;
    const others = this.#state.setAside.filter((one) => ![this.query, earlierQuery].includes(one.query));
    const setAside = this.#state.isTyped && !isSame ? [{ fields: earlier, query: earlierQuery }, ...others] : others;
    this.#save({ isTyped: isTyped || (isSame && this.#state.isTyped), setAside: setAside.slice(0, MAX_SET_ASIDE) });
    this.#offer();
  }

  #fill(values) {
    for (const control of this.form.querySelectorAll("[name]")) {
      const initial = control.options?.[0].value ?? "";
      const value = values[control.name] || initial;
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.options || control.type === "hidden") control.value = value;
      // A new element, since the old one's undo history would glue its text onto this.
      else if (control.value !== value) control.replaceWith(Object.assign(control.cloneNode(), { value }));
    }
    // An option that changes the answer must not stay out of sight.
    for (const control of this.form.querySelectorAll("details [name]")) {
      if ((this.fields[control.name] ?? "") !== (control.options?.[0].value ?? "")) control.closest("details").open = true;
    }
  }

  #offer() {
    const button = ({ fields }, index) => {
      const title = Object.values(fields).filter(Boolean).join("\n").slice(0, 300);
      const label = index ? `Earlier text (${index})` : "Restore what you typed";
      return h("button", { type: "button", title, onclick: () => this.replace(fields, true) }, label);
    };
    this.offers.replaceChildren(...this.#state.setAside.map(button));
  }

  #save(changes) {
    Object.assign(this.#state, changes, { fields: this.fields });
    this.onChange();
    sessionStorage.setItem(this.key, JSON.stringify(this.#state));
  }
}
