// The verdict, its axioms, its proof and its open subgoals.

const LABELS = {
  entailment: ["good", "Entailment", "The hypothesis follows from the premises."],
  contradiction: ["bad", "Contradiction", "The premises rule the hypothesis out."],
  inconsistent: ["other", "Inconsistent", "The premises contradict each other."],
  unknown: ["unsure", "Unknown"],
};
const REASONS = {
  not_provable: "Neither the hypothesis nor its negation follows.",
  gave_up: "The prover gave up before it could decide.",
  timeout: "Time ran out before the prover could decide.",
  unparsed: "A sentence was not fully understood.",
};

function sentencesOf(request, verdict) {
  const premises = request.premises.map((text, index) => ({
    name: `P${index}`,
    text,
    formula: verdict.formulas.premises[index],
    used: verdict.premises_used.includes(index),
  }));
  return [...premises, { name: "H", text: request.hypothesis, formula: verdict.formulas.hypothesis, used: true }];
}

const sentenceRow = (sentence) =>
  h(
    "div.sentence",
    h(sentence.used ? "span.tag.hue-0" : "span.tag", sentence.name),
    h("span", sentence.text),
    sentence.formula && formula(sentence.formula),
  );

const axiomTable = (axioms) =>
  table(
    axioms.map((axiom) => [
      [h("b", axiom.head), " ", h("span.note", axiom.relation), " ", h("b", axiom.tail)],
      h("span.tag", axiom.source),
      score(axiom.score),
    ]),
  );

const proofSteps = (steps) => h("ol.steps", steps.map((step) => h("li", step)));

const entail = {
  path: "/v1/entail",
  examples: {
    "Word knowledge": {
      premises: "A girl is playing a flute.",
      hypothesis: "A girl is playing an instrument.",
    },
    "A rule": {
      premises: "Every red crate is heavy.\nC7 is a red crate.\nThe robot is at the dock.",
      hypothesis: "C7 is heavy.",
    },
    "A contradiction": { premises: "No door is open.", hypothesis: "A wooden door is open." },
    "A missing fact": { premises: "A robot lifts a box.", hypothesis: "A robot lifts a red box." },
    "Your own axiom": {
      premises: "A blicket is rolling.",
      hypothesis: "A toy is rolling.",
      lexicon: "blicket, hypernym, toy",
    },
  },

  request(fields) {
    const lexicon = cells(fields.lexicon, "head", "relation", "tail");
    return {
      premises: lines(fields.premises),
      hypothesis: fields.hypothesis,
      ...(fields.knowledge !== "kbc" && { knowledge: fields.knowledge }),
      ...(fields.language !== "en" && { language: fields.language }),
      ...(fields.same_scene && { same_scene: true }),
      ...(lexicon.length && { lexicon: lexicon.map(([head, relation, tail]) => ({ head, relation, tail })) }),
    };
  },

  answer(verdict, request) {
    const [tone, title, meaning] = LABELS[verdict.label];
    return [
      headline(tone, title, meaning ?? REASONS[verdict.reason]),
      sentencesOf(request, verdict).map(sentenceRow),
      titled("Axioms", verdict.axioms, axiomTable),
      titled("Proof", verdict.proof, proofSteps),
      titled(verdict.reason === "not_provable" ? "Open subgoals" : "Cause", verdict.missing, bullets),
    ];
  },

  below: (verdict, request) => derivations(sentencesOf(request, verdict), request.language),
};
