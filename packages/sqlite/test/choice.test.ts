import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";

/** What opening a database prints, on a Node with this Node-API, beside packages with these sources. */
function open(napi, packages) {
  const cwd = scratchFolder();
  cpSync(new URL("../src", import.meta.url), join(cwd, "sqlite"), { recursive: true });
  for (const [name, source] of Object.entries(packages)) {
    mkdirSync(join(cwd, "node_modules", name), { recursive: true });
    writeFileSync(join(cwd, "node_modules", name, "index.js"), source);
    writeFileSync(join(cwd, "node_modules", name, "broken.node"), "for another system".repeat(100));
  }
  const program = `Object.defineProperty(process.versions, "napi", { value: "${napi}" });
    const Database = require("./sqlite");
    try { console.log(new Database().release) } catch (error) { console.log(error.code, error.message) }`;
  return execFileSync(process.execPath, ["-e", program], { cwd, env: {}, encoding: "utf8" }).trim();
}

const opening = (code) => `module.exports = function () { ${code} };`;
const BOTH = {
  "better-sqlite3": opening("this.release = 13"),
  "@lifesign/sqlite-legacy": opening("this.release = 12"),
};

test("version 13 is loaded only where Node-API 10 is", () => {
  expect([open(9, BOTH), open(10, BOTH), open(11, BOTH)]).toEqual(["12", "13", "13"]);
});

test("a release that is not installed fails on opening, with advice, and the other never stands in", () => {
  const { "better-sqlite3": current } = BOTH;
  expect(open(9, { "better-sqlite3": current })).toMatch(/^SQLITE_ADDON .* not installed .* needs install scripts/);
  expect(open(10, {})).toMatch(/^SQLITE_ADDON .* not installed .* optional dependencies\. .* --ignore-scripts/);
});

test.for([
  ['require("./broken.node")', /^SQLITE_ADDON .* does not load in Node /],
  ['require(__dirname + "/build/Release/better_sqlite3.node")', /npm run build-release --prefix ".*better-sqlite3"$/],
  ['throw new TypeError("bad option")', /^undefined bad option$/],
])("a failure of %s is explained if it is the addon's", ([code, printed]) => {
  expect(open(10, { "better-sqlite3": opening(code) })).toMatch(printed);
});
