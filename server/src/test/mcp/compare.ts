// Asks questions.json of Coppice and of ripgrep, checks Coppice's answers, and prints the calls and
// bytes of each. Takes the folders of the two applications; docs/mcp.md has the method.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

interface Question {
  tool: string;
  target: string;
  /** Each is FILE:LINE, or for source FILE:FIRST-LAST. */
  answer: string[];
  /** One shell command for each call. */
  ripgrep: string[];
}

const command = resolve("../../../target/coppice/bin/coppice");
const questions: Record<string, Question[]> = JSON.parse(readFileSync("questions.json", "utf8"));
const env = process.env as Record<string, string>;

/** The lines that an answer names. */
function places(tool: string, text: string): string[] {
  if (tool === "source") {
    return [text.split("\n")[0]];
  }
  const found = new Set<string>();
  let file = "";
  for (const line of text.split("\n")) {
    const [, path, number] =
      /^Note: .* in a string, at (\S+):(\d+)/.exec(line) ??
      /^(?!Note|Supertypes)(?:([^\s:]+):?| +)(?:(\d+):\d)?/.exec(line) ??
      [];
    file = path ?? file;
    if (number) {
      found.add(`${file}:${number}`);
    }
  }
  return [...found].sort();
}

/** With ripgrep's shortest output that still has each path and line. */
function shell(line: string, cwd: string): string {
  const short = 'rg() { command rg --heading -H -n --trim --sort path "$@"; }; ';
  const ran = spawnSync("sh", ["-c", short + line], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  if (ran.stderr.length > 0) {
    throw new Error(`${line}: ${ran.stderr}`);
  }
  return ran.stdout.toString();
}

const totals: Record<string, Record<string, number>> = {};
for (const [index, asked] of Object.values(questions).entries()) {
  const root = resolve(process.argv[2 + index]);
  const client = new Client({ name: "compare", version: "1" });
  await client.connect(new StdioClientTransport({ command, args: ["mcp", "--root", root], env }));
  for (const { tool, target, answer, ripgrep } of asked) {
    const result = await client.callTool({ name: tool, arguments: { target } });
    const [part] = CallToolResultSchema.parse(result).content;
    const text = part.type === "text" ? part.text : "";
    const found = ripgrep.map((line) => shell(line, root)).join("");
    const right = isDeepStrictEqual(places(tool, text), [...answer].sort());
    if (!right || process.env.VERBOSE) {
      console.log(`${right ? "" : "WRONG: "}${tool} ${target}\n${text}\n--- ripgrep\n${found}`);
    }
    const row = {
      calls: 1,
      right: Number(right),
      bytes: Buffer.byteLength(text),
      "rg calls": ripgrep.length,
      "rg bytes": Buffer.byteLength(found),
    };
    for (const [column, value] of Object.entries(row)) {
      for (const key of [tool, "all"]) {
        totals[key] ??= {};
        totals[key][column] = (totals[key][column] ?? 0) + value;
      }
    }
  }
  await client.close();
}
console.table(totals);
