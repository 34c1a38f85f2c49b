import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";

/**
 * One import of a source file. `target` is set when it names a file of the same package.
 * @typedef {{ specifier: string, target?: string }} Import
 * @typedef {Map<string, Import[]>} ImportGraph
 */

/**
 * The source file that a relative specifier names. Sources say `./x.js` for `./x.ts` or `./x.tsx`.
 * @param {string} file
 * @param {string} specifier
 */
function resolveRelative(file, specifier) {
  if (!specifier.startsWith(".")) return undefined;
  const stem = resolve(dirname(file), specifier).replace(/\.[jt]sx?$/, "");
  return [".ts", ".tsx", "/index.ts"].map((ending) => stem + ending).find(existsSync);
}

/**
 * Every TypeScript file under a folder, with its imports. Type imports, dynamic imports and re-exports all count.
 * @param {string} folder
 * @returns {ImportGraph}
 */
export function readImportGraph(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.tsx?$/.test(name));
  return new Map(
    names.sort().map((name) => {
      const file = join(folder, name);
      const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"), true, true);
      const specifiers = new Set(importedFiles.map(({ fileName }) => fileName));
      return [file, [...specifiers].map((specifier) => ({ specifier, target: resolveRelative(file, specifier) }))];
    }),
  );
}

/**
 * The packages and Node modules that a file imports, itself or through other files of its package.
 * @param {ImportGraph} graph
 * @param {string} file
 */
export function outsideImportsOf(graph, file) {
  const files = new Set([file]);
  const specifiers = new Set(/** @type {string[]} */ ([]));
  for (const each of files) {
    for (const { specifier, target } of graph.get(each) ?? []) {
      if (target) files.add(target);
      else specifiers.add(specifier);
    }
  }
  return [...specifiers];
}
