import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Lines that the releases in docs/agent-support.md wrote, with long values cut and paths made neutral. */
export const sampleLines = (name) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n");

export const sampleHooks = (kind) => sampleLines(`${kind}-hooks.jsonl`).map((line) => JSON.parse(line));

export function put(folder, name, content = "") {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
