// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @type {{ packageManager: string }} */
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

export const cli = join(root, "apps", "cli", "dist", "lifesign.js");
export const pnpm = join(root, "node_modules", "pnpm", "bin", "pnpm.cjs");

/** Whether @lifesign/sqlite loads better-sqlite3 12 on this Node. That is the only dependency that needs its script. */
export const needsLegacySqlite = Number(process.versions.napi) < 10;
export const LEGACY_ADDON = join(
  root,
  "packages/sqlite-legacy/node_modules/better-sqlite3/build/Release/better_sqlite3.node",
);

const NOT_INPUTS = new Set(["node_modules", "CHANGELOG.md", "dist", "test", ".turbo", "README.md"]);

/** @type {(folder: string) => string[]} */
const inputsIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_INPUTS.has(name))
    .flatMap((entry) => (entry.isDirectory() ? inputsIn(join(folder, entry.name)) : [join(folder, entry.name)]));

/** @param {(string | Buffer)[]} parts */
const digest = (parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

/** Most builds of Node come with their headers. Without this, node-gyp downloads them, which a firewall may refuse. */
function ownHeaders() {
  const prefix = join(process.execPath, "..", "..");
  return existsSync(join(prefix, "include", "node", "node.h")) ? { npm_config_nodedir: prefix } : {};
}

/**
 * Runs a step unless its stamp shows that it has succeeded on these inputs.
 * @param {{ name: string, note: string, inputs: string, outputs: string[], variables?: object, command: string }} step
 */
function once({ name, note, inputs, outputs, variables, command }) {
  const stamp = join(root, "node_modules", `.lifesign-${name}`);
  if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, "utf8").startsWith(inputs)) return;
  console.error(`lifesign: ${note}`);
  const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const env = {
    ...ownHeaders(),
    ...process.env,
    ...variables,
    PATH,
    TURBO_TELEMETRY_DISABLED: "1",
    JOBS: process.env.JOBS ?? "max",
  };
  // Standard output belongs to the command that the user asked for, and only a failure is worth reading about.
  // On Windows, npx and turbo are batch files, which only a shell runs. No command here uses any shell's syntax.
  const result = spawnSync(command, {
    shell: true,
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 28,
  });
  if (result.status === 0) return writeFileSync(stamp, inputs);
  console.error(result.error?.message ?? `${result.stdout}${result.stderr}`);
  console.error(`lifesign: \`${command}\` failed.`);
  process.exit(1);
}

/** Installs and builds whatever is missing or out of date. Type declarations take most of a build's time. */
export function prepare({ types = true } = {}) {
  const lockfile = readFileSync(join(root, "pnpm-lock.yaml"));
  const scripts = needsLegacySqlite ? "" : " --ignore-scripts";
  once({
    name: "installed",
    note: `installing dependencies${needsLegacySqlite ? "; before Node 22.14, compiling SQLite can take a few minutes" : ""}.`,
    // SQLite's binding is compiled for one version of Node's ABI.
    inputs: digest([lockfile, process.versions.modules]),
    outputs: [],
    command: `npx --yes ${manifest.packageManager} install --frozen-lockfile --config.confirmModulesPurge=false${scripts}`,
  });
  // pnpm does not go back to a script that an install on a newer Node left out.
  if (needsLegacySqlite && !existsSync(LEGACY_ADDON))
    once({
      name: "compiled",
      note: "compiling SQLite, which can take a few minutes.",
      inputs: "",
      outputs: [LEGACY_ADDON],
      command: "pnpm --filter @lifesign/sqlite-legacy rebuild better-sqlite3",
    });
  const files = ["packages", "apps", "tooling"].flatMap((folder) => inputsIn(join(root, folder)));
  const built = files.filter((file) => /(tsup|vite)\.config\.js$/.test(file)).map((file) => join(file, "..", "dist"));
  once({
    name: "built",
    note: "building.",
    inputs:
      digest([lockfile, ...files.map((file) => `${file} ${statSync(file).mtimeMs}\n`)]) + (types ? " with types" : ""),
    variables: { LIFESIGN_SKIP_TYPES: types ? undefined : "1" },
    outputs: [cli, ...built],
    command: "turbo run build",
  });
}
