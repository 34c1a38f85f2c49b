import { join, relative, sep } from "node:path";

/** Stands for the files that lie directly in a folder and are not listed by name. They may import each other. */
const OTHER_FILES = "*";

/**
 * The order of the parts inside a folder. Each part imports only those before it.
 * @type {Record<string, string[]>}
 */
export const FOLDER_ORDER = {
  "packages/monitor/src": [
    "core/",
    "backends/",
    "operations/",
    "policies/",
    "watch/",
    "notifications/",
    "doctor/",
    OTHER_FILES,
  ],
  "packages/monitor/src/backends": ["job/", "queued/", "agent/", "tracked/", "nomad/", OTHER_FILES],
  "packages/supervisor/src": [
    "errors.ts",
    "platform/",
    "files/",
    "unknown-options.ts",
    "options.ts",
    "processes/",
    "keeper/",
    "jobs/",
    "input/",
    "stop/",
    "start/",
    OTHER_FILES,
  ],
};

/**
 * The part of `folder` that holds a file, and its place in the order, which is -1 if it has none.
 * @param {string} folder
 * @param {string[]} order
 * @param {string} file
 */
function partOf(folder, order, file) {
  const [first = "", ...rest] = relative(folder, file).split(sep);
  if (first === "..") return undefined;
  const name = rest.length > 0 ? `${first}/` : first;
  return { name, place: order.indexOf(rest.length > 0 || order.includes(name) ? name : OTHER_FILES) };
}

/**
 * Every import that goes against the order of a folder's parts, and every part that has no place in that order.
 * @param {string} root
 * @param {import("./source-files.js").ImportGraph} graph
 * @param {Record<string, string[]>} orders
 */
export function findOrderFaults(root, graph, orders) {
  const faults = new Set(/** @type {string[]} */ ([]));
  for (const [path, order] of Object.entries(orders)) {
    const folder = join(root, path);
    for (const [file, imports] of graph) {
      const from = partOf(folder, order, file);
      if (from?.place === -1) faults.add(`${path}/${from.name} has no place in tooling/workspace/folder-order.js`);
      if (!from || from.place === -1) continue;
      for (const { specifier, target } of imports) {
        const to = target && partOf(folder, order, target);
        if (to && to.place > from.place)
          faults.add(`${relative(root, file)} imports ${specifier}, but ${to.name} comes after ${from.name}`);
      }
    }
  }
  return [...faults];
}
