// A derivation as linguists draw it: words on top, and under each phrase a line, its category and its term.

const RULES = { fa: ">", ba: "<", fc: ">B", bc: "<B", fx: ">B×", bx: "<B×", gfc: ">B²", gbx: "<B²", tr: "T" };
const MAX_OPEN = 4;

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

async function derivationOf(sentence, language) {
  const [result] = (await post("/v1/compose", { sentences: [sentence.text], language, terms: true })).results;
  // The prover may have chosen a reading other than the likeliest.
  const reading = result.readings?.find((one) => one.formula === sentence.formula) ?? result.readings?.[0];
  if (!reading) return h("p.note", result.error?.message ?? "It has no reading.");
  const doubts = present([!reading.complete && "incomplete", reading.approximations]);
  return [h("div.buttons", doubts.map((doubt) => h("span.tag.unsure", doubt))), drawDerivation(reading.derivation)];
}

function derivations(sentences, language) {
  const figure = (sentence) => {
    const summary = [h("span.tag.hue-0", sentence.name), " ", sentence.text];
    return disclosure("details.figure", summary, () => derivationOf(sentence, language), sentences.length <= MAX_OPEN);
  };
  return h(
    "div.card.derivations",
    h(
      "div.title",
      h("h2", "Derivations"),
      h("label.check", h("input", { type: "checkbox", name: "terms", checked: true }), "Lambda terms"),
    ),
    sentences.map(figure),
  );
}
