import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readBuild } from "@lifesign/control/internal";

const distOf = (name: string) => join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), "dist");

export const MANIFEST = new URL("../package.json", import.meta.url);

/** The version and the build are read from the files that `@lifesign/control` compares them with. */
export function findInstallation() {
  return {
    version: JSON.parse(readFileSync(MANIFEST, "utf8")).version as string,
    build: readBuild(fileURLToPath(import.meta.url)),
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
