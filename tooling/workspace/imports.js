import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { findCircles } from "./circles.js";
import { FOLDER_ORDER, findOrderFaults } from "./folder-order.js";
import { outsideImportsOf, readImportGraph } from "./source-files.js";

/**
 * What each package may import besides Node's own modules. Apps may import any package, and nothing imports an app.
 * @type {Record<string, string[]>}
 */
const MAY_IMPORT = {
  internal: ["@lifesign/format", "zod"],
  sqlite: ["better-sqlite3"],
  probe: [],
  windows: [],
  logs: [],
  reconcile: ["@lifesign/format"],
  format: [],
  client: ["eventsource-parser", "zod"],
  control: [
    "@lifesign/windows",
    "@lifesign/client",
    "@lifesign/probe",
    "@lifesign/settings",
    "@lifesign/store",
    "compare-versions",
    "zod",
  ],
  settings: ["@lifesign/format", "@lifesign/notify", "smol-toml", "zod"],
  store: ["@lifesign/sqlite", "zod"],
  nomad: ["@lifesign/logs", "zod"],
  notify: ["@lifesign/windows", "@lifesign/format", "@lifesign/sqlite", "zod"],
  supervisor: ["@lifesign/probe", "@lifesign/logs", "@lifesign/reconcile", "zod"],
  terminal: ["@lifesign/supervisor", "@xterm/addon-unicode11", "@xterm/headless"],
  agents: ["@lifesign/sqlite", "compare-versions", "fzstd", "jsonc-parser", "smol-toml", "zod"],
  sources: ["@lifesign/probe", "@lifesign/sqlite", "execa", "zod"],
  project: [
    "@lifesign/windows",
    "@lifesign/logs",
    "@lifesign/monitor",
    "@lifesign/settings",
    "fastest-levenshtein",
    "zod",
  ],
  mcp: [
    "@lifesign/format",
    "@lifesign/logs",
    "@lifesign/monitor",
    "@lifesign/settings",
    "@modelcontextprotocol/server",
    "zod",
  ],
  monitor: [
    "@lifesign/windows",
    "@lifesign/terminal",
    "@lifesign/agents",
    "@lifesign/format",
    "@lifesign/sources",
    "@lifesign/nomad",
    "@lifesign/notify",
    "@lifesign/settings",
    "@lifesign/probe",
    "@lifesign/logs",
    "@lifesign/store",
    "@lifesign/reconcile",
    "@lifesign/supervisor",
    "chokidar",
    "croner",
    "ignore",
    "picomatch",
    "zod",
  ],
};

/**
 * What a library's users need not install: its build copies it in, or takes only types from it.
 * @type {Record<string, string[]>}
 */
const BUILD_ONLY = { agents: ["jsonc-parser"], mcp: ["@lifesign/logs"] };

/** The private package of shared functions. Every build inlines it, so any package may import it. */
const INTERNAL = "@lifesign/internal";

/** These do without Node's modules too: one does no I/O, and the others run in browsers. */
const PURE = ["reconcile", "client", "format"];

/** @param {string} specifier */
const packageOf = (specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

/**
 * A change of branch can leave a folder that holds only build output.
 * @param {string} folder
 */
const membersIn = (folder) =>
  existsSync(folder) ? readdirSync(folder).filter((name) => existsSync(join(folder, name, "package.json"))) : [];

/**
 * Every import in `packages/` and `apps/` that points the wrong way or closes a circle, as a line for a person.
 * @param {string} root
 */
export function findWrongImports(root, orders = FOLDER_ORDER) {
  const members = ["packages", "apps"].flatMap((group) =>
    membersIn(join(root, group)).map((name) => {
      const folder = join(root, group, name);
      const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return { group, name, folder, manifest, graph: readImportGraph(join(folder, "src")) };
    }),
  );
  const apps = members.filter(({ group }) => group === "apps").map(({ manifest }) => manifest.name);
  const internal = members.find(({ manifest }) => manifest.name === INTERNAL);

  return members.flatMap(({ group, name, folder, manifest, graph }) => {
    const allowed = group === "apps" ? undefined : (MAY_IMPORT[name] ?? []);
    const bundled = group === "apps" ? Object.keys(manifest.devDependencies ?? {}) : (BUILD_ONLY[name] ?? []);
    const declared = [...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }), ...bundled];

    /** @type {(file: string, specifier: string) => string | false} */
    const faultOf = (file, specifier) => {
      if (specifier.startsWith("."))
        return relative(folder, resolve(dirname(file), specifier)).startsWith("..") && "lies outside its package";
      if (isBuiltin(specifier)) return PURE.includes(name) && "a pure package may not use";
      const target = packageOf(specifier);
      if (apps.includes(target)) return "is an app";
      if (target === INTERNAL)
        return manifest.devDependencies?.[target] ? inlinedFault(file, specifier) : "its package.json does not declare";
      if (allowed && !allowed.includes(target)) return `${name} may not depend on`;
      return !declared.includes(target) && "its package.json does not declare";
    };

    /**
     * Inlined code becomes the package's own, and so do its imports of Node's modules and of libraries.
     * @type {(file: string, specifier: string) => string | false}
     */
    const inlinedFault = (file, specifier) => {
      if (!internal) return false;
      const inlined = join(internal.folder, "src", `${specifier.slice(INTERNAL.length)}.ts`);
      const reached = outsideImportsOf(internal.graph, inlined).filter((each) => !each.startsWith("@lifesign/"));
      const wrong = reached.find((each) => faultOf(file, each));
      return wrong !== undefined && `imports ${wrong}, which ${faultOf(file, wrong)}`;
    };

    const wrongImports = [...graph].flatMap(([file, imports]) =>
      imports.flatMap(({ specifier }) => {
        const fault = faultOf(file, specifier);
        return fault ? [`${relative(root, file)} imports ${specifier}, which ${fault}`] : [];
      }),
    );
    const circles = findCircles(graph).map(
      (circle) => `${group}/${name} has a circle: ${circle.map((file) => relative(folder, file)).join(" -> ")}`,
    );
    return [...wrongImports, ...findOrderFaults(root, graph, orders), ...circles];
  });
}
