import { execFileSync } from "node:child_process";
import { mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { PNPM } from "./checkout.js";

/** What package managers' shims and the tests' jobs run. There is no compiler, `make` or Python among them. */
const SHELL_PROGRAMS = ["sh", "env", "sleep", "dirname", "sed", "uname", "readlink"];

const find = (name: string) => execFileSync("sh", ["-c", 'which "$0"', name], { encoding: "utf8" }).trim();

/** A folder to use as `PATH`, with Node, this major version of npm and npx, pnpm, and little else. */
export function toolbox(npm: 10 | 12, node = inject("node24")): string {
  const folder = mkdtempSync(join(inject("scratch"), "bin-"));
  const links = {
    ...Object.fromEntries(SHELL_PROGRAMS.map((name) => [name, find(name)])),
    node,
    npm: join(inject("npms"), `npm${npm}`, "bin", "npm-cli.js"),
    npx: join(inject("npms"), `npm${npm}`, "bin", "npx-cli.js"),
    pnpm: PNPM,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  return folder;
}
