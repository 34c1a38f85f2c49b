// The root's `prepare` script, which makes `npm install GIT_URL` give the command. npm clones the repository, runs
// `npm install` in the clone, runs this script a second time, and installs what the root's `files` names.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { publishedPackages } from "./members.js";
import { LEGACY_ADDON, needsLegacySqlite, pnpm, prepare, root } from "./prepare.js";

const { env } = process;

/**
 * With -g, the `npm install` in the clone is global too, and leaves a link to the clone where the package is to go.
 * npm would unpack through that link, and then delete the clone.
 */
function undoGlobalLink() {
  const lib = process.platform === "win32" ? "" : "lib";
  const place = join(env.npm_config_global_prefix ?? "", lib, "node_modules", env.npm_package_name ?? "");
  if (!basename(root).startsWith("git-clone") || !lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(place) !== realpathSync(root)) return;
  rmSync(place);
  mkdirSync(place);
}

/**
 * npm packs and unpacks one file at a time, so this leaves out what no command loads: pnpm's own records, which all
 * start with a dot, types, source maps, and SQLite's sources.
 * @param {string} path
 */
const isLoaded = (path) =>
  !basename(path).startsWith(".") && !/\.(map|[cm]?ts)$|[\\/]better-sqlite3[\\/](deps|src)$/.test(path);

/** The command's dependencies are in no registry at this commit's version, so they go along, on its lookup path. */
function gatherDependencies() {
  const modules = join(root, "apps", "node_modules");
  const stage = mkdtempSync(join(root, "node_modules", ".deploy-"));
  const flags = [
    "--prod",
    "--ignore-scripts",
    "--prefer-offline",
    "--config.node-linker=hoisted",
    "--config.inject-workspace-packages=true",
  ];
  execFileSync(process.execPath, [pnpm, "--filter", "lifesign", "deploy", ...flags, stage], {
    cwd: root,
    stdio: "inherit",
  });
  rmSync(modules, { recursive: true, force: true });
  // A copy, because pnpm's files are hard links, on which npm's packing hangs.
  cpSync(join(stage, "node_modules"), modules, { recursive: true, filter: isLoaded });
  rmSync(stage, { recursive: true });

  // The build has compiled these on this machine, which is the one that installs.
  for (const { name, folder } of publishedPackages(["packages"]))
    if (existsSync(join(folder, "native")))
      cpSync(join(folder, "dist"), join(modules, name, "dist"), { recursive: true });
  if (!needsLegacySqlite) return;
  const sqlite = createRequire(join(modules, "@lifesign/sqlite-legacy/")).resolve("better-sqlite3/package.json");
  cpSync(LEGACY_ADDON, join(sqlite, "..", "build", "Release", basename(LEGACY_ADDON)));
}

const packing = resolve(env.npm_package_resolved ?? "/") === resolve(root);
// pnpm runs this script after each install of its own. And a clone is built once, on npm's second call.
if (packing || !(/pnpm/.test(basename(env.npm_execpath ?? "")) || env._PACOTE_NO_PREPARE_)) {
  if (packing) undoGlobalLink();
  // These are about the install that called, and would send pnpm's to the wrong place.
  for (const name of Object.keys(env))
    if (/^npm_(package_resolved|config_(global|location|force|omit|include|save.*|.*prefix))$/.test(name))
      delete env[name];
  delete env.NODE_ENV;
  prepare({ types: false });
  if (packing) gatherDependencies();
}
