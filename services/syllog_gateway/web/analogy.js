// Analogies, with each pair's offset drawn as an arrow, and affordances.

const PLOT = { width: 400, longest: 280, margin: 26, gap: 34, letter: 8 };

const offsetOf = ({ start, end }) => [end[0] - start[0], end[1] - start[1]];

/** An arrow in a lane of its own from `top` down, since only its direction and length matter. */
function arrowShape({ pair, tone }, [dx, dy], top) {
  const [x1, y1] = [(PLOT.width - dx) / 2, top + Math.max(dy, 0)];
  const [x2, y2] = [x1 + dx, y1 - dy];
  const degrees = (Math.atan2(-dy, dx) * 180) / Math.PI;
  // Each word stands over or under its own end, moved inwards or squeezed as far as it must be.
  function label(word, x, y, isAbove) {
    const length = Math.min(word.length * PLOT.letter, PLOT.width - 8);
    const middle = Math.min(Math.max(x, length / 2 + 4), PLOT.width - length / 2 - 4);
    const squeezed = length < word.length * PLOT.letter && length;
    const fit = { textLength: squeezed, lengthAdjust: "spacingAndGlyphs" };
    return svg("text", { x: middle, y: isAbove ? y - 8 : y + 17, "text-anchor": "middle", ...fit }, word);
  }
  return svg(
    "g",
    { class: tone },
    svg("line", { x1, y1, x2, y2 }),
    svg("circle", { cx: x1, cy: y1, r: 2.5 }),
    svg("path", { d: "M0 0l-8 -3v6z", transform: `translate(${x2} ${y2}) rotate(${degrees})` }),
    label(pair[0], x1, y1, dy <= 0),
    label(pair[1], x2, y2, dy > 0),
  );
}

function offsetPlots(pairs, { before, after }) {
  const offsets = [...(before ?? []), ...after].filter(Boolean).map(offsetOf);
  const scale = PLOT.longest / (Math.max(0, ...offsets.map((offset) => Math.hypot(...offset))) || 1);
  function panel(title, arrows) {
    const known = arrows.flatMap((arrow, index) => (arrow ? [{ ...arrow, pair: pairs[index], tone: hue(index) }] : []));
    let bottom = PLOT.margin - PLOT.gap - 10;
    const shapes = known.map((arrow) => {
      const [offset, top] = [offsetOf(arrow).map((length) => length * scale), bottom + PLOT.gap + 10];
      bottom = top + Math.abs(offset[1]);
      return arrowShape(arrow, offset, top);
    });
    const viewBox = `0 0 ${PLOT.width} ${Math.max(bottom, 0) + PLOT.margin}`;
    return h(
      "figure",
      h("figcaption", h("b", title)),
      svg("svg", { viewBox, role: "img", "aria-label": `${title}: each pair's offset` }, shapes),
      table(known.slice(1).map((arrow) => [h(`span.tag.${arrow.tone}`, arrow.pair.join(" → ")), score(arrow.score)])),
    );
  }
  return h("div.plots", before && panel("Before retrofitting", before), panel("After retrofitting", after));
}

/** A line that is no pair is named, and the rest are plotted. */
async function offsetsView(pairs, morePairs, space) {
  const faults = [];
  for (const line of lines(morePairs)) {
    try {
      pairs.push(...cells(line, "word", "word"));
    } catch (error) {
      faults.push(error.message);
    }
  }
  const offsets = await post("/v1/analogy/offsets", { pairs, space }).catch((error) => void faults.push(error.message));
  return [faults.map((fault) => h("p.caveat", fault)), offsets && [offsetPlots(pairs, offsets), unknownWords(offsets.unknown)]];
}

const unknownWords = (unknown) =>
  titled("Unknown words", Object.entries(unknown), (words) =>
    bullets(words.map(([word, near]) => (near.length ? `${word} (perhaps ${near.join(", ")})` : word))),
  );

const analogy = {
  examples: {
    "Part and whole": { a: "wheel", b: "car", c: "keyboard", pairs: "wing, bird\nleaf, tree" },
    Opposites: { a: "hot", b: "cold", c: "wet", pairs: "full, empty\nheavy, light" },
    "Tool and use": { a: "knife", b: "cut", c: "pen", pairs: "broom, sweep\nshovel, dig" },
    Royalty: { a: "man", b: "king", c: "woman", pairs: "boy, prince\ngirl, princess" },
  },

  run: ({ a, b, c, space, pairs }) =>
    exchanged("/v1/analogy", { a, b, c, top: 5, ...(space && { space }) }, async ({ results, relation }) => {
      const guess = relation ? ` The relation looks like ${relation.relation} (${relation.probability.toFixed(2)}).` : "";
      return [
        headline("hue-0", results[0].word, `${a} is to ${b} as ${c} is to ${results[0].word}.${guess}`),
        h("div.ranking", table(results.map((result) => [result.word, score(result.score)]))),
        h("h3", "Offsets"),
        h("p.note", `Like relations point the same way. Each bar is the cosine with ${a} → ${b} in the full space.`),
        await offsetsView([[a, b], [c, results[0].word]], pairs, space || undefined),
      ];
    }),
};

const HANDLING = "ball, carry\ncart, drag\ndoor, open\nbutton, press\nbottle, pour";
const REFUSALS = {
  nothing_alike: "Nothing known is enough like it.",
  ambiguous: "It is about as like objects that take different actions.",
  forbidden: "The action that would fit is ruled out for it.",
};

const affordance = {
  examples: {
    "A wagon": { known: HANDLING, target: "wagon" },
    "A jug": { known: HANDLING, target: "jug" },
    "Nothing alike": { known: HANDLING, target: "justice" },
  },

  run: async ({ known, target }) =>
    exchanged("/v1/affordance", { known: cells(known, "object", "action"), target }, (reply) => [
      reply.action === null
        ? headline("unsure", "No action", REFUSALS[reply.reason])
        : headline("good", reply.action, `The known object most like “${target}” is “${reply.analogue}”.`),
      table([["Likeness", score(reply.score)], ["Lead over any other action", score(reply.margin)]]),
      titled("As like it as each other", reply.tied, bullets),
      titled("Also possible", reply.alternatives, bullets),
      unknownWords(reply.unknown),
    ]),
};
