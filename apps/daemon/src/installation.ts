import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const distOf = (name: string) => join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), "dist");

export const MANIFEST = new URL("../package.json", import.meta.url);

/** The version is read from the file that `@lifesign/control` compares it with. */
export function findInstallation(): { version: string; keeperDirectory: string; pageFolder: string } {
  return {
    version: JSON.parse(readFileSync(MANIFEST, "utf8")).version,
    keeperDirectory: process.env.LIFESIGN_KEEPER_DIR || join(distOf("@lifesign/supervisor"), "keeper"),
    pageFolder: distOf("@lifesign/web"),
  };
}

/** pnpm and Node's version managers delete the old folder at an upgrade, which need not change the version. */
export function installationProblems(): string[] {
  if (existsSync(MANIFEST)) return [];
  return [
    "The daemon's installation is gone, so it may be unable to start jobs or serve the dashboard. `lifesign daemon restart` replaces it.",
  ];
}
