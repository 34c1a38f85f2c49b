import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const distOf = (name: string) => join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), "dist");

/** The version is read from the file that `@lifesign/control` compares it with. */
export function findInstallation(): { version: string; keeperDirectory: string; pageFolder: string } {
  return {
    version: JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version,
    keeperDirectory: process.env.LIFESIGN_KEEPER_DIR || join(distOf("@lifesign/supervisor"), "keeper"),
    pageFolder: distOf("@lifesign/web"),
  };
}
