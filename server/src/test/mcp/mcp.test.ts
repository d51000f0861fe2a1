import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

const command = resolve("../../../target/coppice/bin/coppice");
const scratch = mkdtempSync(join(tmpdir(), "coppice-mcp-"));
const root = join(scratch, "shop");
const args = ["mcp", "--root", root];
const env = { ...process.env, COPPICE_CACHE_DIR: join(scratch, "cache") };
const client = new Client({ name: "test", version: "1" });

function write(name: string, text: string): void {
  writeFileSync(join(root, name), text);
}

async function call(name: string, given: Record<string, unknown>, fails = false): Promise<string> {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: given }));
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  assert.equal(result.isError ?? false, fails, text);
  return text;
}

before(async () => {
  mkdirSync(root);
  write("till.py", "from cart import Cart\ndef pay():\n    return Cart().total()  # é\n");
  write("cart.py", "import stock\nclass Cart:\n    def total(self): pass\n");
  write("stock.py", "import cart\ndef total(): pass\n");
  write("test_till.py", "import till\n");
  write("../outside.py", "def hidden(): pass\n");
  symlinkSync("../outside.py", join(root, "link.py"));
  await client.connect(new StdioClientTransport({ command, args, env }));
});

after(async () => {
  await client.close();
  rmSync(scratch, { recursive: true });
});

test("every tool is read-only, and answers with places", async () => {
  const use = "till.py:3:19  return Cart().total()  # é";
  const answers: Record<string, [Record<string, unknown>, string]> = {
    search: [{ query: "Cart.tot" }, "cart.py:3:9  method total  in Cart"],
    outline: [{ file: "till" }, "till.py:2:5   function pay()"],
    definition: [{ target: "till.py:3:19" }, "cart.py:3:9  def total(self): pass"],
    references: [{ target: "Cart.total" }, use],
    callers: [{ target: "cart.py:3" }, `function pay\n  ${use}`],
    dependencies: [{ file: "till.py" }, "till.py:1:6 -> cart.py"],
    dependents: [{ file: "till.py" }, "test_till.py:1:8 -> till.py"],
    path: [{ from: "till.py", to: "stock.py" }, "till.py:1:6 -> cart.py\ncart.py:1:8 -> stock.py"],
    cycles: [{}, "Cycle 1 of 1: 2 files"],
    affected: [{ files: ["stock.py"], tests: true }, "test_till.py"],
  };
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(answers).sort());
  assert.ok(tools.every((tool) => tool.annotations?.readOnlyHint));
  await Promise.all(
    Object.entries(answers).map(async ([name, [given, start]]) => {
      assert.equal((await call(name, given)).slice(0, start.length), start);
    }),
  );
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
  assert.match(await call("affected", {}, true), /changed files/);
});

test("nothing outside the workspace is read", async () => {
  for (const file of ["../outside.py", join(scratch, "outside.py"), "link.py"]) {
    assert.doesNotMatch(await call("outline", { file }, true), /hidden/);
    await call("definition", { target: `${file}:1:5` }, true);
  }
  await call("affected", { files: ["../outside.py"] }, true);
  assert.match(await call("search", { query: "hidden" }), /no symbol matches/);
});

test("the server outlives a bad line, answers what it was asked, and ends with its input", () => {
  const clientInfo = { name: "pipe", version: "1" };
  const lines = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "search", arguments: { query: "pay" } } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  const input = ["not JSON", "", ...lines].join("\r\n");
  const { status, stdout } = spawnSync(command, args, { env, input, timeout: 60_000 });
  assert.equal(status, 0);
  assert.match(stdout.toString(), /-32700[^]*function pay/);
});
