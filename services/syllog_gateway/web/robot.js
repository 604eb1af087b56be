// Commands with their slots marked in the text, and phrases grounded in facts.

const STATUSES = {
  ok: ["good", "Ready", "These steps carry the command out, in this order."],
  conditional: ["unsure", "Conditional", "The steps apply only if the guard holds."],
  ambiguous: ["unsure", "Ambiguous", "It can be read in more than one way, so nothing is done."],
  incomplete: ["unsure", "Incomplete", "Something that the skill needs was not said."],
  prohibition: ["bad", "Prohibition", "It says what not to do."],
  not_a_command: ["other", "Not a command", "It asks for no action."],
  no_match: ["bad", "No match", "No skill does this."],
};
const HOME = [
  "go_to: go to {destination}",
  "pick_up: pick up {object}",
  "bring: bring {object} to {destination}",
  "bring: bring {object} from {source} to {destination}",
  "place: put {object} on {destination}",
  "close: close {object}",
].join("\n");
const STORE = "B1 is a red box.\nB2 is a blue box.\nB3 is a box.\nB1 is on the shelf.\nB3 is on the shelf.\nB2 is not on the shelf.";

function readSkills(text) {
  const parsed = lines(text).map((line) => {
    const match = line.match(/^([^:]+?)\s*:\s*(.+)$/);
    if (!match) throw new Error(`“${line}” should be: name: example`);
    return { name: match[1], example: match[2] };
  });
  return [...Map.groupBy(parsed, (row) => row.name)].map(([name, rows]) => ({
    name,
    examples: rows.map((row) => row.example),
  }));
}

function markedText(text, slots, toneOf) {
  const characters = [...text]; // The server counts code points, not UTF-16 units.
  const pieces = [];
  let position = 0;
  for (const slot of slots.filter((one) => one.end > one.start).toSorted((a, b) => a.start - b.start)) {
    if (slot.start < position) continue;
    const words = characters.slice(slot.start, slot.end).join("");
    pieces.push(characters.slice(position, slot.start).join(""));
    pieces.push(h(`mark.${toneOf(slot.name)}`, { "data-slot": slot.name }, words));
    position = slot.end;
  }
  return h("p.utterance", pieces, characters.slice(position).join(""));
}

const asSentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;
const slotsOf = (step) => Object.entries(step.args).map(([name, slot]) => ({ ...slot, name }));

function plan(steps, toneOf) {
  const argument = (slot) => [h(`span.tag.${toneOf(slot.name)}`, slot.name), h("span", slot.head)];
  const item = (step) =>
    h("li", h("div.buttons", h("code", step.skill), slotsOf(step).map(argument)), h("div.note", step.why));
  return h("ol.steps.plan", steps.map(item));
}

const interpret = {
  path: "/v1/interpret",
  examples: {
    "Two steps": { text: "Pick up the red mug and take it to the kitchen.", skills: HOME },
    Politely: { text: "could you fetch my keys from the hall to the bedroom please", skills: HOME },
    "A condition": { text: "If the window is open, close it.", skills: HOME },
    "A prohibition": { text: "Don't go to the garage.", skills: HOME },
  },

  request: ({ text, skills }) => ({ text, skills: readSkills(skills) }),

  answer(reply, { text }) {
    const plans = [
      ["Steps", reply.steps],
      [`If: ${reply.guard}`, reply.guarded_steps],
      ["Otherwise", reply.otherwise_steps],
      ...reply.alternatives.map((steps, index) => [`Reading ${index + 1}`, steps]),
    ];
    const slots = plans.flatMap(([, steps]) => steps.flatMap(slotsOf));
    const names = [...new Set(slots.map((slot) => slot.name))];
    const toneOf = (name) => hue(names.indexOf(name));
    const [tone, title, meaning] = STATUSES[reply.status];
    return [
      headline(tone, title, reply.reason ? asSentence(reply.reason) : meaning),
      markedText(text, slots, toneOf),
      plans.map(([name, steps]) => titled(name, steps, () => plan(steps, toneOf))),
      titled("Ask the speaker for", reply.missing.map(({ skill, slot }) => `${slot}, for ${skill}`), bullets),
      titled("Ruled out", reply.prohibitions, bullets),
      titled("Words not used", reply.unused, (words) => h("div.buttons", words.map((word) => h("span.tag", word)))),
    ];
  },
};

const ground = {
  path: "/v1/ground",
  examples: {
    "On the shelf": { phrase: "a red box on the shelf", facts: STORE, candidates: "B1, B2, B3" },
    "A kind of thing": {
      phrase: "a drink",
      facts: "O1 is a hammer.\nO2 is a lemonade.\nNo hammer is a drink.",
      candidates: "O1, O2",
    },
  },

  request: ({ phrase, facts, candidates }) => ({
    phrase,
    facts: lines(facts),
    candidates: lines(candidates.replaceAll(",", "\n")),
  }),

  answer: ({ proven, possible, excluded, reason }, { phrase }) => [
    proven.length
      ? headline("good", proven.join(", "), reason ?? `Proven to be ${phrase}.`)
      : headline("unsure", "None proven", reason ?? `The facts show nothing to be ${phrase}.`),
    table([
      ...proven.map((id) => [h("b", id), h("span.tag.good", "proven"), ""]),
      ...possible.map(({ id, missing }) => [h("b", id), h("span.tag.unsure", "possible"), `Needs: ${missing.join("; ")}`]),
      ...excluded.map((id) => [h("b", id), h("span.tag.bad", "excluded"), ""]),
    ]),
  ],
};
