// Analogies, with each pair's offset drawn as an arrow, and affordances.

const PLOT = { width: 400, left: 100, longest: 215, lane: 52, margin: 44 };

const offsetOf = ({ start, end }) => [end[0] - start[0], end[1] - start[1]];

/** Each pair starts in a lane of its own, since only its offset's direction and length matter. */
function arrowShape(arrow, lane, scale) {
  const [dx, dy] = offsetOf(arrow).map((length) => length * scale);
  const [x1, y1] = [PLOT.left, PLOT.margin + lane * PLOT.lane];
  const [x2, y2] = [x1 + dx, y1 - dy];
  const degrees = (Math.atan2(-dy, dx) * 180) / Math.PI;
  return svg(
    "g",
    { class: arrow.tone },
    svg("line", { x1, y1, x2, y2 }),
    svg("circle", { cx: x1, cy: y1, r: 2.5 }),
    svg("path", { d: "M0 0l-8 -3v6z", transform: `translate(${x2} ${y2}) rotate(${degrees})` }),
    svg("text", { x: Math.min(x1, x2) - 9, y: y1 + 4, "text-anchor": "end" }, arrow.pair[0]),
    svg("text", { x: Math.max(x1, x2) + 9, y: y2 + 4 }, arrow.pair[1]),
  );
}

function offsetPlots(pairs, { before, after }) {
  const offsets = [...(before ?? []), ...after].filter(Boolean).map(offsetOf);
  const scale = PLOT.longest / (Math.max(...offsets.map((offset) => Math.hypot(...offset))) || 1);
  function panel(title, arrows) {
    const known = arrows.flatMap((arrow, index) => (arrow ? [{ ...arrow, pair: pairs[index], tone: hue(index) }] : []));
    const height = 2 * PLOT.margin + (known.length - 1) * PLOT.lane;
    return h(
      "figure",
      h("figcaption", h("b", title)),
      svg(
        "svg",
        { viewBox: `0 0 ${PLOT.width} ${height}`, role: "img", "aria-label": `${title}: each pair's offset` },
        known.map((arrow, lane) => arrowShape(arrow, lane, scale)),
      ),
      table(known.slice(1).map((arrow) => [h(`span.tag.${arrow.tone}`, arrow.pair.join(" → ")), score(arrow.score)])),
    );
  }
  return h("div.plots", before && panel("Before retrofitting", before), panel("After retrofitting", after));
}

const unknownWords = (unknown) =>
  titled("Unknown words", Object.entries(unknown), (words) =>
    bullets(words.map(([word, near]) => (near.length ? `${word} (perhaps ${near.join(", ")})` : word))),
  );

const analogy = {
  path: "/v1/analogy",
  examples: {
    "Part and whole": { a: "wheel", b: "car", c: "keyboard", pairs: "wing, bird\nleaf, tree" },
    Opposites: { a: "hot", b: "cold", c: "wet", pairs: "full, empty\nheavy, light" },
    "Tool and use": { a: "knife", b: "cut", c: "pen", pairs: "broom, sweep\nshovel, dig" },
    Royalty: { a: "man", b: "king", c: "woman", pairs: "boy, prince\ngirl, princess" },
  },

  request: ({ a, b, c, space }) => ({ a, b, c, top: 5, ...(space && { space }) }),

  async answer({ results, relation }, { a, b, c, space }, fields) {
    const pairs = [[a, b], [c, results[0].word], ...cells(fields.pairs, "word", "word")];
    const offsets = await post("/v1/analogy/offsets", { pairs, space });
    const guess = relation ? ` The relation looks like ${relation.relation} (${relation.probability.toFixed(2)}).` : "";
    return [
      headline("hue-0", results[0].word, `${a} is to ${b} as ${c} is to ${results[0].word}.${guess}`),
      table(results.map((result) => [result.word, score(result.score)])),
      h("h3", "Offsets"),
      h("p.note", `Like relations point the same way. Each bar is the cosine with ${a} → ${b} in the full space.`),
      offsetPlots(pairs, offsets),
      unknownWords(offsets.unknown),
    ];
  },
};

const HANDLING = "ball, carry\ncart, drag\ndoor, open\nbutton, press\nbottle, pour";
const REFUSALS = {
  nothing_alike: "Nothing known is enough like it.",
  ambiguous: "It is about as like objects that take different actions.",
};

const affordance = {
  path: "/v1/affordance",
  examples: {
    "A wagon": { known: HANDLING, target: "wagon" },
    "A jug": { known: HANDLING, target: "jug" },
    "Nothing alike": { known: HANDLING, target: "justice" },
  },

  request: ({ known, target }) => ({ known: cells(known, "object", "action"), target }),

  answer: (reply, { target }) => [
    reply.action === null
      ? headline("unsure", "No action", REFUSALS[reply.reason])
      : headline("good", reply.action, `The known object most like “${target}” is “${reply.analogue}”.`),
    table([["Likeness", score(reply.score)], ["Lead over any other action", score(reply.margin)]]),
    titled("Also possible", reply.alternatives, bullets),
    unknownWords(reply.unknown),
  ],
};
