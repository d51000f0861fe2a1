import { Client as StatelessClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

const command = resolve("../../../target/coppice/bin/coppice");
const scratch = mkdtempSync(join(tmpdir(), "coppice-mcp-"));
const root = join(scratch, "shop");
const args = ["mcp", "--root", root];
const env = { ...process.env, COPPICE_CACHE_DIR: join(scratch, "cache") };
const clientInfo = { name: "test", version: "1" };
const client = new Client(clientInfo);

function write(name: string, text: string): void {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

function textOf(answer: unknown, fails = false): string {
  const result = CallToolResultSchema.parse(answer);
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  assert.equal(result.isError ?? false, fails, text);
  return text;
}

async function call(name: string, given: Record<string, unknown>, fails = false): Promise<string> {
  return textOf(await client.callTool({ name, arguments: given }), fails);
}

function initialize(protocolVersion: string): object {
  return { id: 1, method: "initialize", params: { protocolVersion, capabilities: {}, clientInfo } };
}

function search(id: number, query: string): object {
  return { id, method: "tools/call", params: { name: "search", arguments: { query } } };
}

/** What a server prints for some lines, if it then ends well. */
function pipe(lines: (object | string)[], given = args, cwd = root, home = scratch): string {
  const input = lines
    .map((line) => (typeof line === "string" ? line : JSON.stringify({ jsonrpc: "2.0", ...line })))
    .join("\r\n");
  const options = { env: { ...env, HOME: home }, cwd, input, timeout: 60_000 };
  const { status, stdout } = spawnSync(command, given, options);
  assert.equal(status, 0);
  return stdout.toString();
}

before(async () => {
  write("till.py", "from cart import Cart\ndef pay():\n    return Cart().total()  # é\n");
  write("cart.py", "import stock\nclass Cart:\n    def total(self): pass\n");
  write("stock.py", "import cart\ndef total(): pass\n");
  write("test_till.py", "import till\n");
  write("ui/view.ts", "export interface View { draw(): void }\n");
  write(
    "ui/box.ts",
    'import { View } from "./view";\nexport class Box implements View {\n\t/** Paints. */\n\tdraw() {}\n}\n',
  );
  write(
    "ui/app.ts",
    'import { Box } from "./box";\nexport function show(a: Box, b: Box, c) {\n  a.draw(); b.draw();\n  c.draw();\n}\nnew Box().draw();\n',
  );
  write("ui/__tests__/box.ts", 'import { Box } from "../box";\nnew Box().draw();\n');
  write("../other/lone.py", "def lonely(): pass\n");
  write("../outside.py", "def hidden(): pass\n");
  symlinkSync("../outside.py", join(root, "link.py"));
  await client.connect(new StdioClientTransport({ command, args, env }));
});

after(async () => {
  await client.close();
  rmSync(scratch, { recursive: true });
});

const use = "till.py\n pay\n  3:19  return Cart().total()  # é";
const answers: Record<string, [Record<string, unknown>, string]> = {
  search: [{ query: "Cart.tot" }, "cart.py:3:9  method total  in Cart"],
  source: [{ target: "Box.draw" }, "ui/box.ts:3-4\n\t/** Paints. */\n\tdraw() {}"],
  outline: [{ file: "cart" }, "cart.py\n 2:7  class Cart\n 3:9    method total()"],
  definition: [{ target: "till.py:3:19" }, "cart.py:3:9  def total(self): pass"],
  references: [{ target: "Cart.total" }, use],
  callers: [{ target: "cart.py:3" }, use],
  callees: [{ target: "pay" }, "cart.py\n 2:7  Cart  called at 3\n 3:9  total  called at 3"],
  implementations: [{ target: "View" }, "ui/box.ts:2:14  export class Box implements View {"],
  rename: [{ target: "pay", name: "settle" }, "diff --git a/till.py b/till.py\n"],
  dependencies: [{ file: "till.py" }, "till.py:1:6 -> cart.py"],
  dependents: [{ file: "till.py" }, "test_till.py:1:8"],
  path: [{ from: "till.py", to: "stock.py" }, "till.py:1:6 -> cart.py\ncart.py:1:8 -> stock.py"],
  cycles: [{}, "Cycle 1 of 1: 2 files"],
  check: [{}, "cart.py:1:8  Import cycle: cart.py -> stock.py -> cart.py"],
  affected: [{ files: ["stock.py"], tests: true }, "test_till.py"],
};

test("every tool is read-only, and answers", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(answers).sort());
  assert.ok(tools.every((tool) => tool.annotations?.readOnlyHint));
  await Promise.all(
    Object.entries(answers).map(async ([name, [given, start]]) => {
      assert.equal((await call(name, given)).slice(0, start.length), start);
    }),
  );
});

test("every tool answers the same without a session", async () => {
  const versionNegotiation = { mode: { pin: "2026-07-28" } };
  const stateless = new StatelessClient(clientInfo, { versionNegotiation });
  await stateless.connect(new StatelessTransport({ command, args, env }));
  try {
    assert.deepEqual((await stateless.listTools()).tools, (await client.listTools()).tools);
    for (const [name, [given]] of Object.entries(answers)) {
      const answer = await stateless.callTool({ name, arguments: given });
      assert.equal(textOf(answer), await call(name, given));
    }
    assert.match(textOf(await stateless.callTool({ name: "outline", arguments: {} }), true), /file/);
  } finally {
    await stateless.close();
  }
});

test("results stand under their file and function, the possible ones last", async () => {
  assert.deepEqual((await call("callers", { target: "Box.draw" })).split("\n"), [
    "ui/app.ts",
    " show",
    "  3:5,15  a.draw(); b.draw();",
    " 6:11  new Box().draw();",
    "ui/__tests__/box.ts:2:11  new Box().draw();",
    "ui/app.ts  (possible)",
    " show  (possible)",
    "  4:5  c.draw();  (possible)",
    "Note: it overrides View.draw, whose uses count as possible",
  ]);
  assert.equal(
    await call("implementations", { target: "Box" }),
    "Supertypes: View\nNote: Box has no subtypes",
  );
  assert.match(await call("references", { target: "View.draw" }), /4:2 {2}draw\(\) {} {2}\(override\)/);
});

test("filters narrow an answer, and say so", async () => {
  assert.equal(
    await call("references", { target: "Box", tests: true, kind: "import" }),
    'ui/__tests__/box.ts:1:10  import { Box } from "../box";\nNote: the filter leaves out 5',
  );
  assert.doesNotMatch(await call("callers", { target: "Box.draw", tests: false }), /__tests__/);
  assert.equal(await call("search", { query: "total", kind: "function" }), "stock.py:2:5  function total");
  assert.match(await call("search", { query: "draw", path: "view.*" }), /^ui\/view.ts:1:25 [^\n]*$/);
});

test("affected tells why", async () => {
  const why = await call("affected", { files: ["stock.py"], tests: true, why: true });
  assert.match(why, /^test_till.py\n {2}stock.py[^]* {2}cart.py/);
});

test("each of several targets has its own answer", async () => {
  const text = await call("references", { target: ["total", "Cart.total"] });
  assert.match(text, /^# total\nNote: total names 2/);
  assert.ok(text.endsWith(`\n\n# Cart.total\n${use}`));
  await call("references", { target: ["total", "total"] }, true);
});

test("a rename is a diff that applies, or a refusal, and writes nothing", async () => {
  const before = "def old():\r\n\tpass\r\nold()\r\n";
  write("dos.py", before);
  const input = await call("rename", { target: "old", name: "fresh" });
  assert.equal(readFileSync(join(root, "dos.py"), "utf8"), before);
  assert.equal(spawnSync("git", ["apply"], { cwd: root, input }).status, 0);
  assert.equal(readFileSync(join(root, "dos.py"), "utf8"), before.replaceAll("old", "fresh"));
  rmSync(join(root, "dos.py"));

  const doubtful = { target: "Box.draw", name: "paint" };
  assert.match(await call("rename", doubtful, true), /cannot rename[^]*ui\/app.ts:4:5/);
  assert.match(await call("rename", { ...doubtful, possible: true }), /\+ {2}c.paint/);
});

test("calls made at once are all answered", async () => {
  const calls = Array.from({ length: 200 }, () => call("dependents", { file: "till.py" }));
  assert.equal(new Set(await Promise.all(calls)).size, 1);
  await Promise.all(Array.from({ length: 200 }, () => client.ping()));
});

test("a list that was cut says how to get the rest", async () => {
  const files = ["stock.py"];
  assert.match(await call("affected", { files, limit: 3 }), /\nCut: lines 1 to 3 of 4 .* offset 3/);
  assert.equal(await call("affected", { files, offset: 3 }), "till.py");
  assert.match(
    await call("references", { target: "Box", limit: 1 }),
    /^The other 5, by folder: ui\/ 3, ui\/__tests__\/ 2\nui\/app.ts:1:10 .*\nCut: lines 1 to 1 of 6 /,
  );
  assert.match(await call("search", { query: "total", limit: 1 }), /\nCut: .* offset 1/);
});

test("a file counts as soon as it is written or deleted", async () => {
  for (const name of ["fresh1", "fresh2"]) {
    write("new.py", `def ${name}(): pass\n`);
    assert.equal(await call("search", { query: "fresh" }), `new.py:1:5  function ${name}`);
  }
  rmSync(join(root, "new.py"));
  assert.match(await call("search", { query: "fresh" }), /no symbol matches/);
});

test("a mistake is explained", async () => {
  assert.match(await call("references", { target: "total" }, true), /qualify it[^]*Cart\.total/);
  assert.match(await call("outline", {}, true), /file/);
  assert.match(await call("source", { target: [] }, true), /target is empty/);
  assert.match(await call("cycles", { limit: 2001 }, true), /limit must be/);
  assert.match(await call("affected", {}, true), /changed files/);
});

test("nothing outside the workspace is read", async () => {
  for (const file of ["../outside.py", join(scratch, "outside.py"), "link.py"]) {
    assert.doesNotMatch(await call("outline", { file }, true), /hidden/);
    await call("definition", { target: `${file}:1:5` }, true);
    await call("source", { target: [`${file}:1`, `${file}:hidden`] }, true);
  }
  await call("affected", { files: ["../outside.py"] }, true);
  assert.match(await call("search", { query: "hidden" }), /no symbol matches/);
});

test("the server outlives a bad line, answers what it was asked, and ends with its input", () => {
  for (const version of ["2025-06-18", "2025-11-25"]) {
    const initialized = { method: "notifications/initialized" };
    const output = pipe(["not JSON", "", initialize(version), initialized, search(2, "pay")]);
    assert.match(output, new RegExp(`-32700[^]*"protocolVersion":"${version}"[^]*function pay`));
  }
});

test("a request before initialize is refused, and one before initialized is answered", () => {
  const output = pipe([search(7, "pay"), initialize("2025-11-25"), search(2, "pay")]);
  assert.deepEqual(JSON.parse(output.split("\n")[0]), {
    jsonrpc: "2.0",
    id: 7,
    error: { code: -32600, message: "send initialize first, or name a protocol version in _meta" },
  });
  assert.match(output, /"id":2.*function pay/);
});

test("a call that is cancelled costs no later one", () => {
  const cancel = { method: "notifications/cancelled", params: { requestId: 2 } };
  const output = pipe([initialize("2025-11-25"), search(2, "pay"), cancel, search(3, "Cart")]);
  assert.match(output, /"id":3.*class Cart/);
});

test("a home folder is the workspace only if it is named", () => {
  const lines = [initialize("2025-11-25"), search(2, "lonely")];
  const other = join(scratch, "other");
  assert.match(pipe(lines, ["mcp"], other, other), /no workspace.*"isError":true/);
  assert.match(pipe(lines, ["mcp", "--root", "."], other, other), /function lonely/);
  mkdirSync(join(scratch, ".git"));
  assert.match(pipe(lines, ["mcp"], other), /"lone.py:1:5/, "a repository of the home folder");
  rmSync(join(scratch, ".git"), { recursive: true });
});

test("without --root the client's roots count, also when they change", async () => {
  let folder = root;
  const rooted = new Client(clientInfo, { capabilities: { roots: { listChanged: true } } });
  rooted.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: pathToFileURL(folder).href }],
  }));
  const find = async (query: string) =>
    textOf(await rooted.callTool({ name: "search", arguments: { query } }));
  await rooted.connect(new StdioClientTransport({ command, args: ["mcp"], env, cwd: scratch }));
  try {
    assert.equal(await find("pay"), "till.py:2:5  function pay");
    folder = join(scratch, "other");
    await rooted.sendRootsListChanged();
    assert.equal(await find("lonely"), "lone.py:1:5  function lonely");
    assert.match(await find("pay"), /no symbol matches/);
  } finally {
    await rooted.close();
  }
});
