// A derivation as linguists draw it: words on top, and under each phrase a line, its category and its term.

const RULES = { fa: ">", ba: "<", fc: ">B", bc: "<B", fx: ">B×", bx: "<B×", gfc: ">B²", gbx: "<B²", tr: "T" };
const MAX_DRAWN = 12;

function drawDerivation(tree) {
  const placed = [];
  function place(node, start) {
    let [row, end] = [2, node.children.length ? start : start + 1];
    for (const child of node.children) {
      const below = place(child, end);
      [row, end] = [Math.max(row, below.row + 1), below.end];
    }
    const style = { "grid-area": `${row} / ${start} / auto / ${end}` };
    if (node.word) {
      placed.push(h("div.word", { style: { "grid-area": `1 / ${start}` } }, node.word));
      // A long term gets a wider column, and wraps within it.
      style["--room"] = `${2.2 * Math.sqrt(node.term.length)}ch`;
    }
    placed.push(
      h(
        node.word ? "div.leaf" : "div.phrase",
        { style },
        h("div.bar", RULES[node.rule] ?? node.rule),
        h("div.category", node.category),
        formula(node.term),
      ),
    );
    return { row, end };
  }
  place(tree, 1);
  return h("div.scroller", { tabindex: 0 }, h("div.derivation", placed));
}

function derivationFigure(sentence, result) {
  // The prover may have chosen a reading other than the likeliest.
  const reading = result.readings?.find((one) => one.formula === sentence.formula) ?? result.readings?.[0];
  const doubts = reading && [!reading.complete && "incomplete", ...reading.approximations].filter(Boolean);
  return h(
    "figure",
    h("figcaption.buttons", h("span.tag.hue-0", sentence.name), sentence.text, doubts?.map((doubt) => h("span.tag.unsure", doubt))),
    reading ? drawDerivation(reading.derivation) : h("p.note", result.error?.message ?? "It has no reading."),
  );
}

async function derivations(sentences, language) {
  const drawn = sentences.length > MAX_DRAWN ? sentences.filter((one) => one.used).slice(-MAX_DRAWN) : sentences;
  const { results } = await post("/v1/compose", { sentences: drawn.map((one) => one.text), language, terms: true });
  return h(
    "div.card.derivations",
    h(
      "div.title",
      h("h2", "Derivations ", drawn !== sentences && h("small", `${drawn.length} of ${sentences.length} sentences`)),
      h("label.check", h("input", { type: "checkbox", name: "terms", checked: true }), "Lambda terms"),
    ),
    drawn.map((sentence, index) => derivationFigure(sentence, results[index])),
  );
}
