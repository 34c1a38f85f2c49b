import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { findWrongImports } from "../imports.js";

/** The faults in a workspace of one app, and one member with this source. */
function faultsOf(member, source, manifest = {}) {
  const root = scratchFolder();
  const files = {
    "apps/cli/package.json": JSON.stringify({ name: "lifesign" }),
    "apps/cli/src/main.ts": "",
    [`${member}/package.json`]: JSON.stringify({ name: member, ...manifest }),
    [`${member}/src/deep/file.ts`]: source,
    "packages/.DS_Store": "",
    "packages/removed/dist/index.js": "",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return findWrongImports(root);
}

const needing = (name) => ({ dependencies: { [name]: "*" } });

test.for([
  'import { a } from "@lifesign/monitor";',
  'import type { A } from "@lifesign/monitor";',
  'import "@lifesign/monitor";',
  'export * from "@lifesign/monitor";',
  'const a = await import("@lifesign/monitor");',
  'const a = require("@lifesign/monitor");',
])("a leaf may not reach the monitor through %s", (source) => {
  expect(faultsOf("packages/probe", source, needing("@lifesign/monitor"))).toEqual([
    "packages/probe/src/deep/file.ts imports @lifesign/monitor, which probe may not depend on",
  ]);
});

test.for([
  ["packages/supervisor", "@lifesign/store", needing("@lifesign/store"), "supervisor may not depend on"],
  ["packages/unlisted", "zod", needing("zod"), "unlisted may not depend on"],
  ["packages/reconcile", "node:fs", {}, "a pure package may not use"],
  ["packages/logs", "../../../probe/src/index.js", {}, "lies outside its package"],
  ["packages/store", "zod/mini", { devDependencies: { zod: "*" } }, "its package.json does not declare"],
  ["apps/web", "lifesign", needing("lifesign"), "is an app"],
])("%s may not import %s", ([member, specifier, manifest, fault]) => {
  expect(faultsOf(member, `import "${specifier}";`, manifest)).toEqual([
    `${member}/src/deep/file.ts imports ${specifier}, which ${fault}`,
  ]);
});

test.for([
  ["packages/store", 'import "zod/mini"; import "node:fs"; import "../index.js";', needing("zod")],
  ["packages/probe", '// import "zod";\nconst text = \'import "zod"\';', {}],
  ["apps/web", 'import "@lifesign/monitor";', { devDependencies: { "@lifesign/monitor": "*" } }],
])("%s may hold %j", ([member, source, manifest]) => {
  expect(faultsOf(member, source, manifest)).toEqual([]);
});
