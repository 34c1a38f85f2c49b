// Writes every tarball of a release, from what is built now, and prints their paths.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { TARGETS } from "@lifesign/native/targets.js";
import { writeTarballs } from "./tarballs.js";

const ALL = Object.keys(TARGETS);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  strict: false,
  options: { target: { type: "string", multiple: true } },
});
const { target: targets = ALL, ...unknown } = values;
const chosen = [targets].flat().map(String);
const [folder, ...extra] = positionals;

if (!folder || extra.length > 0 || Object.keys(unknown).length > 0 || !chosen.every((name) => ALL.includes(name))) {
  console.error(`usage: npm run pack -- DIR [--target ${ALL.join("|")}]...`);
  process.exit(2);
}
// npm runs a script in the root, and tells it where the caller was.
for (const { path } of writeTarballs(resolve(process.env.INIT_CWD ?? "", folder), chosen)) console.log(path);
