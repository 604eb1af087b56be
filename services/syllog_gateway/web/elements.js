// Building blocks. Text only ever enters the page as text nodes, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === "");

/** `h("td.score", {title: "…"}, children)`, where the attributes may be left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, children[0]?.constructor === Object ? children.shift() : {}, children);
}

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const hue = (index) => `hue-${index % 6}`;
const headline = (tone, title, detail) => h(`div.headline.${tone}`, h("strong", title), h("span", detail));
const table = (rows) => h("table", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell)))));
const titled = (title, items, draw) => items?.length > 0 && [h("h3", title), draw(items)];
const bullets = (items) => h("ul.steps", items.map((item) => h("li", item)));
const numbered = (items) => h("ol.steps", items.map((item) => h("li", item)));
const failure = (error) => headline("bad", "No answer", error.message);

function score(value) {
  const width = `${Math.max(0, Math.min(1, value)) * 100}%`;
  return h("div.score", h("span", h("i", { style: { width } })), value.toFixed(2));
}

const SYMBOLS = {
  "exists ": "∃", "all ": "∀", "\\": "λ", "&": "∧", "|": "∨", "->": "→", "<->": "↔", "-": "¬",
};

/** A formula in NLTK's syntax, set in the logician's. */
function formula(text) {
  const tokens = text.match(/\b(?:exists|all) |<->|->|[\p{L}\p{N}_]+|./gsu) ?? [];
  const pieces = tokens.map((token) => {
    if (Object.hasOwn(SYMBOLS, token)) return h("b", SYMBOLS[token]);
    const variable = token.match(/^([a-zA-Z])(\d*)$/);
    if (variable) return h("i", variable[1], variable[2] && h("sub", variable[2]));
    return token === "," || token === "." ? [token, h("wbr")] : token;
  });
  return h("span.formula", { title: text }, pieces);
}

const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** "A, B and C", with commas, semicolons or neither. */
const listed = (text) => lines(text.replace(/[,;]|\s(?:and|&)\s/g, "\n"));

/** Drawn when first opened, since it may be costly or contain itself. */
function disclosure(selector, summary, draw, open = false) {
  const details = h(selector, { open }, h("summary", summary));
  const drawn = async () => details.append(...present([await (async () => draw())().catch(failure)]));
  details.addEventListener("toggle", drawn, { once: true });
  return details;
}

/** Each line's cells: split at commas or tabs if it has any, and otherwise at spaces. */
function cells(text, ...names) {
  return lines(text).map((line) => {
    const found = line.split(/[,\t]/.test(line) ? /\s*[,\t]\s*/ : /\s+/);
    if (found.length !== names.length) throw new Error(`“${line}” should be: ${names.join(", ")}`);
    return found;
  });
}
