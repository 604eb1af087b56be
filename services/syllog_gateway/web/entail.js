// A verdict or an answer, with its reasons in words. The formulas and the proof are one click away.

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

const USES = { used: "good", "not used": "note", "not understood": "bad" };
const VERDICTS = { yes: ["good", "Yes"], no: ["bad", "No"], unknown: ["unsure", "Unknown"] };
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;
const QUESTION = /\?\s*$|^\s*(which|who|whose|what|where|how)\b[^.]*$/i;

/** Each line's sentences, as the server splits them. */
async function splitSentences(text, language) {
  const split = async (line) => {
    if (!/[.!?。！？]\s*\S/.test(line)) return line;
    const { results } = await post("/v1/parse", { sentences: [line], language, split: true });
    const characters = [...line]; // The server counts code points, not UTF-16 units.
    if (results.some((result) => result.error)) return line;
    return results.map(({ tokens }) => characters.slice(tokens[0].start, tokens.at(-1).end).join(""));
  };
  const sentences = [];
  for (const line of lines(text)) sentences.push(await split(line));
  return sentences.flat();
}

function sentencesOf(request, verdict) {
  const use = (index) =>
    verdict.ignored_premises.includes(index) ? "not understood" : verdict.premises_used.includes(index) ? "used" : "not used";
  const premises = request.premises.map((text, index) => ({
    name: `P${index}`,
    text,
    formula: verdict.formulas.premises[index],
    use: use(index),
  }));
  return [...premises, { name: "H", text: request.hypothesis, formula: verdict.formulas.hypothesis }];
}

const sentenceRow = ({ name, text, use }) =>
  h("div.sentence", h("span.tag.hue-0", name), h("span", text), use && h(`span.tag.use.${USES[use]}`, use));
const formulaRow = (sentence) =>
  sentence.formula && h("div.sentence", h("span.tag", sentence.name), formula(sentence.formula));

const axiomTable = (axioms) =>
  table(
    axioms.map((axiom) => [
      [h("b", axiom.head), " ", h("span.note", axiom.relation), " ", h("b", axiom.tail)],
      h("span.tag", axiom.source),
      score(axiom.score),
    ]),
  );

function verdictView(verdict, sentences) {
  const [tone, title, meaning] = LABELS[verdict.label];
  const ignored = verdict.ignored_premises.map((index) => `P${index}`).join(", ");
  return [
    headline(tone, title, meaning ?? REASONS[verdict.reason]),
    ignored && h("p.caveat", `Not understood, and left out: ${ignored}.`),
    sentences.map(sentenceRow),
    titled("Because", verdict.because, numbered),
    titled("Taken for granted", verdict.assumptions, bullets),
    titled("Axioms", verdict.axioms, axiomTable),
    h(
      "details.logic",
      h("summary", "Formulas and proof"),
      sentences.map(formulaRow),
      titled("Proof", verdict.proof, numbered),
      titled(verdict.reason === "not_provable" ? "Open subgoals" : "Cause", verdict.missing, bullets),
    ),
  ];
}

function answerView({ verdict, answers, possible, count, complete, because }) {
  const found = count === null ? answers.map((one) => one.text).join(", ") : String(count);
  const scope = complete ? "Nothing else can be an answer." : "There may be more.";
  return [
    verdict ? headline(...VERDICTS[verdict]) : headline(found ? "good" : "unsure", found || "None proven", scope),
    titled("Because", because, numbered),
    titled("Not settled", possible, () => table(possible.map((one) => [h("b", one.text), one.missing.join(" ")]))),
  ];
}

const entail = {
  examples: {
    "Word knowledge": {
      premises: "A crane is lifting a barge.",
      hypothesis: "A crane is lifting a boat.",
    },
    "A rule": {
      premises: "Every red crate is heavy.\nC7 is a red crate.\nThe tug is in the yard.",
      hypothesis: "C7 is heavy.",
    },
    "A contradiction": { premises: "No door is open.", hypothesis: "A wooden door is open." },
    "A missing fact": { premises: "A robot lifts a box.", hypothesis: "A robot lifts a red box." },
    "A question": {
      premises: "Drum D4 weighs 95 kg. Drum D5 weighs 8 kg.\nAny drum heavier than 60 kg needs a hoist.",
      hypothesis: "Which drums need a hoist?",
    },
    Japanese: { premises: "20kgより重い箱は危険だ。\nB1は35kgの箱だ。", hypothesis: "B1は危険だ。" },
    "Your own axiom": {
      premises: "A blicket is rolling.",
      hypothesis: "A toy is rolling.",
      lexicon: "blicket, hypernym, toy",
    },
  },

  async run(fields) {
    const written = JAPANESE.test(fields.hypothesis) ? "ja" : "en";
    const language = fields.language === "auto" ? written : fields.language;
    const lexicon = cells(fields.lexicon, "head", "relation", "tail");
    const premises = await splitSentences(fields.premises, language);
    const options = {
      ...(fields.knowledge !== "kbc" && { knowledge: fields.knowledge }),
      ...(language !== "en" && { language }),
      ...(fields.same_scene && { same_scene: true }),
      ...(lexicon.length && { lexicon: lexicon.map(([head, relation, tail]) => ({ head, relation, tail })) }),
    };
    if (QUESTION.test(fields.hypothesis)) {
      return exchanged("/v1/ask", { premises, question: fields.hypothesis, ...options }, answerView);
    }
    const request = { premises, hypothesis: fields.hypothesis, ...options };
    const exchange = await send(posting("/v1/entail", request));
    const sentences = sentencesOf(request, replyOf(exchange));
    return { exchange, view: verdictView(exchange.reply, sentences), below: derivations(sentences, language) };
  },
};
