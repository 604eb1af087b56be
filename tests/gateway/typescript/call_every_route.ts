// Type-checked against the generated schema.d.ts, then run. Prints each operation that answered.
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

declare const process: { argv: string[] };
const api = createClient<paths>({ baseUrl: process.argv[2] });
api.use({
  onResponse({ request, response, schemaPath }) {
    if (!response.ok) throw new Error(`${schemaPath} answered ${response.status}`);
    console.log(`${request.method} ${schemaPath}`);
  },
});

const problem = { premises: ["A robot lifts a red box."], hypothesis: "A robot lifts a box." };
const triples = [{ head: "tote", relation: "hypernym", tail: "container" }];
const space = { params: { path: { name: "typescript" } } };

const { data: verdict } = await api.POST("/v1/entail", { body: problem });
if (verdict?.label !== "entailment" || verdict.premises_used[0] !== 0) throw new Error("wrong verdict");

const { data: parsed } = await api.POST("/v1/parse", { body: { sentences: problem.premises } });
const sentence = parsed!.results[0];
if ("error" in sentence) throw new Error(sentence.error.message);
await api.POST("/v1/compose", { body: { trees: [sentence.parses[0].tree] } });

await api.POST("/v1/entail/batch", { body: { problems: [problem] } });
await api.POST("/v1/prove", { body: { premises: ["open(d1)"], hypothesis: "exists x.open(x)" } });
const skills = [{ name: "open", examples: ["open {object}"] }];
await api.POST("/v1/interpret", { body: { text: "Open the door.", skills } });
await api.POST("/v1/ground", { body: { phrase: "a box", facts: ["B1 is a box."], candidates: ["B1"] } });
await api.POST("/v1/kbc/score", { body: { triples } });
await api.POST("/v1/kbc/complete", { body: { head: "flute", relation: "hypernym" } });
await api.POST("/v1/analogy", { body: { a: "man", b: "king", c: "woman" } });
await api.POST("/v1/analogy/choose", { body: { stem: ["hot", "cold"], choices: [["wet", "dry"]] } });
await api.POST("/v1/analogy/offsets", { body: { pairs: [["hot", "cold"], ["wet", "dry"]] } });
await api.POST("/v1/similarity", { body: { pairs: [["cart", "wagon"]] } });
await api.POST("/v1/neighbours", { body: { word: "wagon" } });
await api.POST("/v1/relation", { body: { pair: ["wheel", "car"] } });
await api.POST("/v1/affordance", { body: { known: [["cart", "drag"]], target: "wagon" } });
await api.PUT("/v1/spaces/{name}", { ...space, body: { triples } });
await api.GET("/v1/spaces/{name}", space);
await api.DELETE("/v1/spaces/{name}", space);
await api.POST("/v1/ask", { body: { premises: ["B1 is a box."], question: "What is a box?" } });
const site = { params: { path: { name: "typescript" } } };
await api.PUT("/v1/sites/{name}/rules", { ...site, body: { document: "Tugs may enter any dry bay." } });
const upsert = [{ id: "T-1", type: "tug" }, { id: "B-2", type: "bay", attributes: { dry: true, width: "4 m" } }];
await api.PATCH("/v1/sites/{name}/facts", { ...site, body: { upsert } });
const { data: decided } = await api.POST("/v1/sites/{name}/decide", { ...site, body: { question: "May T-1 enter B-2?" } });
if (decided?.decision !== "permit") throw new Error("wrong decision");
await api.POST("/v1/sites/{name}/ask", { ...site, body: { question: "Which bays are dry?" } });
await api.GET("/v1/sites/{name}", site);
await api.GET("/v1/sites");
await api.DELETE("/v1/sites/{name}", site);
await api.GET("/healthz");
await api.GET("/readyz");
await api.GET("/v1/info");
await api.GET("/openapi.json");
await api.GET("/metrics", { parseAs: "text" });
await api.GET("/", { parseAs: "text" });
