import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Installation } from "@lifesign/agents";
import { nativeProgram } from "@lifesign/internal/native-program";
import manifest from "../package.json" with { type: "json" };

/** pnpm calls the command by a path that holds its version, and links to it from a `node_modules` further up. */
function linksAbove(folder: string): string[] {
  if (folder === dirname(folder)) return [];
  return [...linksAbove(dirname(folder)), join(folder, "node_modules", manifest.name, manifest.bin.lifesign)];
}

/** This command, as agents' hooks are to find it. */
export const thisInstallation = (): Installation => ({
  version: manifest.version,
  node: process.execPath,
  // A getter, because every command passes this on and few need the search.
  get programs() {
    const real = join(__dirname, "lifesign.js");
    const links = [...linksAbove(__dirname), process.argv[1] ?? real];
    const toReal = links.filter((link) => link !== real && existsSync(link) && realpathSync(link) === real);
    return [...new Set(toReal), real];
  },
  get recorder() {
    const path = nativeProgram(join(__dirname, "native"), "lifesign-hook");
    return existsSync(path) ? path : null;
  },
});
