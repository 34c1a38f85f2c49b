import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { findWrongImports } from "../imports.js";

function faultsIn(files, orders = {}) {
  const root = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return findWrongImports(root, orders);
}

/** The faults in a workspace of one app, the internal package, and one member with this source. */
function faultsOf(member, source, manifest = {}) {
  return faultsIn({
    "packages/internal/package.json": JSON.stringify({ name: "@lifesign/internal", dependencies: { zod: "*" } }),
    "packages/internal/src/plain.ts": "",
    "packages/internal/src/files.ts": 'import "node:fs";',
    "packages/internal/src/indirect.ts": 'import "./files.js";',
    "packages/internal/src/schema.ts": 'import "zod/mini";',
    "apps/cli/package.json": JSON.stringify({ name: "lifesign" }),
    "apps/cli/src/main.ts": "",
    [`${member}/package.json`]: JSON.stringify({ name: member, ...manifest }),
    [`${member}/src/deep/file.ts`]: source,
    "packages/.DS_Store": "",
    "packages/removed/dist/index.js": "",
  });
}

const needing = (name) => ({ dependencies: { [name]: "*" } });
const inlining = { devDependencies: { "@lifesign/internal": "*" } };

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
  ["packages/logs", "@lifesign/internal/plain", needing("@lifesign/internal"), "its package.json does not declare"],
  ["packages/reconcile", "@lifesign/internal/files", inlining, "imports node:fs, which a pure package may not use"],
  ["packages/client", "@lifesign/internal/indirect", inlining, "imports node:fs, which a pure package may not use"],
  ["packages/logs", "@lifesign/internal/schema", inlining, "imports zod/mini, which logs may not depend on"],
])("%s may not import %s", ([member, specifier, manifest, fault]) => {
  expect(faultsOf(member, `import "${specifier}";`, manifest)).toEqual([
    `${member}/src/deep/file.ts imports ${specifier}, which ${fault}`,
  ]);
});

test.for([
  ["packages/store", 'import "zod/mini"; import "node:fs"; import "../index.js";', needing("zod")],
  ["packages/probe", '// import "zod";\nconst text = \'import "zod"\';', {}],
  ["packages/reconcile", 'import "@lifesign/internal/plain";', inlining],
  ["packages/store", 'import "@lifesign/internal/schema";', { ...inlining, ...needing("zod") }],
  ["apps/web", 'import "@lifesign/monitor";', { devDependencies: { "@lifesign/monitor": "*" } }],
])("%s may hold %j", ([member, source, manifest]) => {
  expect(faultsOf(member, source, manifest)).toEqual([]);
});

const ORDERS = {
  "packages/shop/src": ["errors.ts", "core/", "backends/", "*"],
  "packages/shop/src/backends": ["job/", "nomad/", "*"],
};
const EMPTY_FILES = ["errors", "core/a", "backends/job/a", "backends/nomad/a", "backends/list", "index", "shop"];

/** The faults in a package with the orders above, where these files have these sources. */
function faultsOfShop(sources) {
  const all = { ...Object.fromEntries(EMPTY_FILES.map((name) => [`${name}.ts`, ""])), ...sources };
  const files = Object.entries(all).map(([name, source]) => [`packages/shop/src/${name}`, source]);
  return faultsIn({ "packages/shop/package.json": "{}", ...Object.fromEntries(files) }, ORDERS);
}

const FORMS = [
  'import { a } from "PATH";',
  'import type { A } from "PATH";',
  'export type * from "PATH";',
  'const a = await import("PATH");',
  'type A = import("PATH").A;',
];

test.for(FORMS)("a folder may not reach a later one through %s", (form) => {
  expect(faultsOfShop({ "core/a.ts": form.replace("PATH", "../backends/job/a.js") })).toEqual([
    "packages/shop/src/core/a.ts imports ../backends/job/a.js, but backends/ comes after core/",
  ]);
});

test.for([
  ["errors.ts", "./core/a.js", "core/ comes after errors.ts"],
  ["backends/list.ts", "../shop.js", "shop.ts comes after backends/"],
  ["backends/job/a.ts", "../nomad/a.js", "nomad/ comes after job/"],
  ["backends/nomad/a.ts", "../list.js", "list.ts comes after nomad/"],
])("%s may not import %s", ([file, specifier, fault]) => {
  expect(faultsOfShop({ [file]: `import "${specifier}";` })).toEqual([
    `packages/shop/src/${file} imports ${specifier}, but ${fault}`,
  ]);
});

test("each part may import those before it, and its own files", () => {
  const faults = faultsOfShop({
    "core/b.ts": 'import "./a.js"; import "../errors.js";',
    "backends/nomad/a.ts": 'import "../job/a.js"; import "../../core/b.js";',
    "backends/list.ts": 'import "./nomad/a.js";',
    "index.ts": 'import "./shop.js"; import "./backends/list.js";',
  });
  expect(faults).toEqual([]);
});

test("a new folder must be given a place in the order", () => {
  expect(faultsOfShop({ "extras/a.ts": "", "extras/b.ts": "" })).toEqual([
    "packages/shop/src/extras/ has no place in tooling/workspace/folder-order.js",
  ]);
});

test.for(FORMS)("a circle that is closed by %s is named once", (form) => {
  const faults = faultsOfShop({
    "core/a.ts": 'import "./b.js";',
    "core/b.tsx": 'import "./c.js";',
    "core/c.ts": form.replace("PATH", "./a.js"),
    "index.ts": 'import "./core/a.js";',
  });
  expect(faults).toEqual([
    "packages/shop has a circle: src/core/a.ts -> src/core/b.tsx -> src/core/c.ts -> src/core/a.ts",
  ]);
});
