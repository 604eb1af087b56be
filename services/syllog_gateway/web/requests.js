// Calls to the server, and what is shown of each one.

const server = { needsKey: false };

/** `call` is `{method, path, body, key?}`, with the body as text. Paths are relative, so a proxy may add a prefix. */
async function send(call) {
  const headers = { "content-type": "application/json", ...(call.key && { authorization: `Bearer ${call.key}` }) };
  const response = await fetch(address(call.path), { method: call.method, headers, body: call.body }).catch(() => {
    throw new Error("The server did not answer. Is it running?");
  });
  const text = await response.text();
  const reply = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  return { ...call, reply, status: response.status, timing: response.headers.get("server-timing") ?? "" };
}

const address = (path) => location.origin + location.pathname.replace(/\/[^/]*$/, "") + path;
const posting = (path, body) => ({ method: "POST", path, body: JSON.stringify(body) });

function replyOf({ status, reply }) {
  if (status >= 400) throw new Error(reply.error?.message ?? `The server answered ${status}.`);
  return reply;
}

/** A tool's usual run: one request, and a view of its reply. */
async function exchanged(path, request, draw) {
  const exchange = await send(posting(path, request));
  return { exchange, view: await draw(replyOf(exchange)) };
}

const post = async (path, body) => replyOf(await send(posting(path, body)));
const get = async (path) => replyOf(await send({ method: "GET", path }));

function curl({ method, path, body, key }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const writes = ["PUT", "PATCH", "DELETE"].includes(method);
  return [
    "curl -s",
    writes && `-X ${method}`,
    quoted(address(path)),
    (server.needsKey || key) && `-H "authorization: Bearer $SYLLOG_${writes ? "WRITE" : "API"}_KEY"`,
    body && `-H 'content-type: application/json' -d ${quoted(body)}`,
  ].filter(Boolean).join(" ");
}

/** Browsers give `navigator.clipboard` only to pages on localhost or HTTPS, but let any page copy a selection. */
function copy(text) {
  const [focused, holder] = [document.activeElement, h("textarea.offstage", text)];
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  focused.focus({ preventScroll: true });
  return isCopied;
}

function copyButton(label, text) {
  function onclick() {
    const toast = document.getElementById("toast");
    toast.textContent = copy(text()) ? "Copied" : "The browser refused to copy";
    setTimeout(() => toast.replaceChildren(), 1500);
  }
  return h("button", { type: "button", onclick }, label);
}

function exchangeFooter(exchange, { open = false, link } = {}) {
  const { reply, status, timing } = exchange;
  const stages = [...timing.matchAll(/(\w+);dur=([\d.]+)/g)].filter(([, stage]) => stage !== "cache");
  const times = stages.map(([, stage, spent]) => `${stage} ${Number(spent).toFixed(1)}`).join(" · ");
  return h(
    "div.exchange",
    h(
      "div.buttons",
      copyButton("Copy as curl", () => curl(exchange)),
      link && copyButton("Copy link", () => link),
      times && h("span.note", `${times} ms`),
    ),
    h(
      "details",
      { open },
      h("summary", `Request and reply (${status})`),
      h("pre.curl", { tabindex: 0 }, curl(exchange)),
      h("pre.reply", { tabindex: 0 }, typeof reply === "string" ? reply : JSON.stringify(reply, null, 2)),
    ),
  );
}
