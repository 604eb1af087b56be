// Commands with their slots marked in the text, and phrases grounded in facts.

const STATUSES = {
  ok: ["good", "Ready", "These steps carry the command out, in this order."],
  conditional: ["unsure", "Conditional", "The steps apply only if the guard holds."],
  ambiguous: ["unsure", "Ambiguous", "It can be read in more than one way, so nothing is done."],
  incomplete: ["unsure", "Incomplete", "Something that the skill needs was not said."],
  prohibition: ["bad", "Prohibition", "It says what not to do."],
  not_a_command: ["other", "Not a command", "It asks for no action."],
  no_match: ["bad", "No match", "No skill does this."],
  forbidden: ["bad", "Forbidden", "The site's rules do not allow it."],
  undetermined: ["unsure", "Undetermined", "The site's rules do not settle it."],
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

const asSentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1).replace(/\.$/, "")}.`;
const slotsOf = (step) => Object.entries(step.args).map(([name, slot]) => ({ ...slot, name }));

function slotRow(slot, toneOf) {
  const amount = slot.value !== null && present([String(slot.value), slot.base_unit]).join(" ");
  return h(
    "div.buttons.slot",
    h(`span.tag.${toneOf(slot.name)}`, slot.name),
    h("span", slot.text),
    present([slot.id, slot.ids, amount]).map((meant) => h("code", `= ${meant}`)),
    slot.exclusions.map((excluded) => h("span.tag.bad", `not ${excluded}`)),
  );
}

function plan(steps, toneOf) {
  const item = (step) =>
    h(
      "li",
      step.guard && h("div.guard", `If ${step.guard}:`),
      h("div.buttons", h("code", step.skill), step.decision && h(`span.tag.${DECISIONS[step.decision][0]}`, step.decision)),
      slotsOf(step).map((slot) => slotRow(slot, toneOf)),
      [...step.because, ...step.duties.map((duty) => `Duty: ${duty}`)].map((line) => h("div", line)),
      h("div.note", step.why),
    );
  return h("ol.steps.plan", steps.map(item));
}

function interpretationView(reply, text) {
  const plans = [
    ["Steps", reply.steps],
    ["Steps, each under its condition", reply.guarded_steps],
    ["Otherwise", reply.otherwise_steps],
    ["Not to be run", reply.held_steps],
    ...reply.alternatives.map((steps, index) => [`Reading ${index + 1}`, steps]),
  ];
  const slots = plans.flatMap(([, steps]) => steps.flatMap(slotsOf));
  const names = [...new Set(slots.map((slot) => slot.name))];
  const toneOf = (name) => hue(names.indexOf(name));
  const [tone, title, meaning] = STATUSES[reply.status];
  return [
    headline(tone, title, reply.reason ? asSentence(reply.reason) : meaning),
    markedText(text, slots, toneOf),
    reply.question && h("p.caveat.question", reply.question),
    plans.map(([name, steps]) => titled(name, steps, () => plan(steps, toneOf))),
    titled("Ruled out", reply.prohibitions, bullets),
    titled("Words not used", reply.unused, (words) => h("div.buttons", words.map((word) => h("span.tag", word)))),
    titled("In the skills", reply.warnings, bullets),
  ];
}

const interpret = {
  examples: {
    "Two steps": { text: "Pick up the red mug and take it to the kitchen.", skills: HOME },
    Politely: { text: "could you fetch my keys from the hall to the bedroom please", skills: HOME },
    "A condition": { text: "If the window is open, close it.", skills: HOME },
    "A prohibition": { text: "Don't go to the garage.", skills: HOME },
    "Asking back": { text: "bring the stool", skills: HOME },
  },
  turns: [],

  mount(panel) {
    this.restart = () => panel.submit(false);
  },

  async run({ text, skills, site, actor, now }, goesOn) {
    const setting = JSON.stringify([skills, site, actor]);
    const earlier = goesOn && this.setting === setting ? this.turns : [];
    const optional = { site: site.trim(), actor: actor.trim(), now, context: earlier.at(-1)?.reply.context };
    const request = { text, skills: readSkills(skills), ...Object.fromEntries(Object.entries(optional).filter(([, v]) => v)) };
    const turn = (this.latest = Symbol());
    const { exchange, view } = await exchanged("/v1/interpret", request, (reply) => interpretationView(reply, text));
    if (turn === this.latest) Object.assign(this, { setting, turns: [...earlier, { text, reply: exchange.reply }] });
    const said = ({ text, reply }) => [text, h(`span.tag.${STATUSES[reply.status][0]}`, reply.status), reply.question];
    const dialogue = () => [table(earlier.map(said)), h("button", { type: "button", onclick: this.restart }, "Forget these")];
    return { exchange, view: [view, titled("Earlier in this dialogue", earlier, dialogue)] };
  },
};

function groundingView({ proven, possible, excluded, reason, because }, phrase) {
  const row = (id, tone, status, lines) => [h("b", id), h(`span.tag.${tone}`, status), lines.join(" ")];
  return [
    proven.length
      ? headline("good", proven.join(", "), reason ?? `Proven to be ${phrase}.`)
      : headline("unsure", "None proven", reason ?? `The facts show nothing to be ${phrase}.`),
    table([
      ...proven.map((id) => row(id, "good", "proven", because[id])),
      ...possible.map(({ id, missing }) => row(id, "unsure", "possible", ["Needs:", ...missing])),
      ...excluded.map((id) => row(id, "bad", "excluded", because[id])),
    ]),
  ];
}

const ground = {
  examples: {
    "On the shelf": { phrase: "a red box on the shelf", facts: STORE, candidates: "B1, B2, B3" },
    "A kind of thing": {
      phrase: "a drink",
      facts: "O1 is a hammer.\nO2 is a lemonade.\nNo hammer is a drink.",
      candidates: "O1 and O2",
    },
  },

  async run({ phrase, facts, candidates }) {
    const request = { phrase, facts: await splitSentences(facts, "en"), candidates: listed(candidates) };
    return exchanged("/v1/ground", request, (reply) => groundingView(reply, phrase));
  },
};
