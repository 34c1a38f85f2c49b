import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tarballsFor } from "@lifesign/release/tarballs.js";
import { ROOT, TARGET } from "./paths.js";

/** Packs every package, and installs the tarballs with no scripts, as a user on Windows gets them. @param {string} folder */
export function installTarballs(folder) {
  mkdirSync(folder, { recursive: true });
  const tarballs = tarballsFor(join(folder, "tarballs"), [TARGET]);
  const dependencies = {
    ...Object.fromEntries(tarballs.map(({ name, path }) => [name, `file:${path}`])),
    // npm leaves this optional one out if it runs on Node 20, though the command will run on Node 22.
    "better-sqlite3": JSON.parse(readFileSync(join(ROOT, "packages", "sqlite", "package.json"), "utf8"))
      .optionalDependencies["better-sqlite3"],
  };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  const flags = "--ignore-scripts --omit=optional --prefer-offline --no-audit --no-fund --loglevel=error";
  execSync(`npm install ${flags}`, { cwd: folder, stdio: "inherit" });
}
