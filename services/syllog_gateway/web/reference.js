// The API browser, drawn from the server's own OpenAPI document.

const METHOD_TONES = { GET: "good", POST: "hue-0", PUT: "unsure", PATCH: "unsure", DELETE: "bad" };
const lastSegment = (reference) => reference.split("/").pop();
const alternatives = (schema) => schema.anyOf ?? schema.oneOf;

function typeName(schema) {
  if (schema.$ref) return lastSegment(schema.$ref);
  if (alternatives(schema)) return alternatives(schema).map(typeName).join(" | ");
  if (schema.enum || "const" in schema) return (schema.enum ?? [schema.const]).map((one) => JSON.stringify(one)).join(" | ");
  if (schema.type === "array") return `[${typeName(schema.items ?? {})}]`;
  if (schema.additionalProperties) return `{string: ${typeName(schema.additionalProperties)}}`;
  return schema.type ?? "any";
}

function namedIn(schema) {
  if (schema.$ref) return [lastSegment(schema.$ref)];
  const inner = alternatives(schema) ?? [schema.items, schema.additionalProperties];
  return inner.filter((part) => typeof part === "object").flatMap(namedIn);
}

function fieldTable(schema, schemas) {
  const model = schema.$ref ? schemas[lastSegment(schema.$ref)] : schema;
  if (!model.properties) return h("code", typeName(model));
  const isOptional = (name) => !model.required?.includes(name);
  const fields = Object.entries(model.properties).toSorted(([a], [b]) => isOptional(a) - isOptional(b));
  const rows = fields.map(([name, field]) => [
    h("code", h("b", name), isOptional(name) && "?"),
    [
      h("code", typeName(field), isOptional(name) && "default" in field && ` = ${JSON.stringify(field.default)}`),
      field.description && h("div.note", field.description),
      namedIn(field).map((inner) => disclosure("details", inner, () => fieldTable(schemas[inner], schemas))),
    ],
  ]);
  return h("div.fields", table(rows));
}

function trial(method, path, operation, example) {
  const inPath = (operation.parameters ?? []).filter((parameter) => parameter.in === "path");
  const body = example && JSON.stringify(example, null, 2);
  const outcome = h("div", { "aria-live": "polite" });
  let latest, sent;
  async function onsubmit(event) {
    event.preventDefault();
    const run = (latest = Symbol());
    outcome.replaceChildren(h("p.status", "Waiting for the server…"));
    const fields = Object.fromEntries(new FormData(form));
    sent = JSON.stringify([...new FormData(form)]);
    markIfStale();
    const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(fields[name]));
    const shown = send({ method, path: filled, body: fields.body }).then(
      (exchange) => exchangeFooter(exchange, { open: true }),
      (error) => h("p", error.message),
    );
    const view = await shown;
    if (run !== latest) return;
    outcome.replaceChildren(view);
    markIfStale();
  }
  function markIfStale() {
    outcome.classList.toggle("stale", outcome.hasChildNodes() && sent !== JSON.stringify([...new FormData(form)]));
  }
  const form = h(
    "form",
    { onsubmit, oninput: markIfStale },
    inPath.map(({ name, schema }) => h("label", name, h("input", { name, value: schema.examples[0], required: true }))),
    body && h("label", "Body", h("textarea.code", { name: "body", rows: Math.min(14, lines(body).length) }, body)),
    h("button.primary", "Send"),
  );
  return [form, outcome];
}

function operationCard({ method, path, operation }, { schemas }) {
  const request = operation.requestBody?.content["application/json"];
  const [[, success], ...errors] = Object.entries(operation.responses);
  const summary = [h(`span.tag.${METHOD_TONES[method]}`, method), h("code", path), h("span", operation.summary)];
  const refusals = errors.map(([status, { description }]) => [h("code", status), description]);
  return disclosure("details.card.operation", summary, () =>
    h(
      "div",
      request && [h("h3", "Request"), fieldTable(request.schema, schemas)],
      h("h3", "Reply"),
      fieldTable(Object.values(success.content)[0].schema, schemas),
      h("details.fields", h("summary", "Errors"), table(refusals)),
      trial(method, path, operation, request?.example),
    ),
  );
}

async function reference() {
  const { paths, components } = await get("/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
  );
  return [
    h("div.title", h("h2", "HTTP API"), h("a", { href: "openapi.json" }, "openapi.json")),
    [...Map.groupBy(routes, (route) => route.operation.tags[0])].map(([tag, group]) => [
      h("h3", tag),
      group.map((route) => operationCard(route, components)),
    ]),
  ];
}
