import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * One program for one system.
 * @typedef {object} Program
 * @property {string} name
 * @property {string} system
 * @property {string} folder The package's `native` folder.
 * @property {string[]} sources C files, relative to that folder.
 * @property {string[]} flags
 */

/**
 * A package's `native/programs.json`. Each program has a row for each system that it is built for, which lists C files
 * and folders of them. The row `other` serves any Unix that has none of its own.
 * @param {string} packageFolder
 * @returns {{ output: string, programs: Record<string, Record<string, { sources: string[], flags?: string[] }>> }}
 */
export const readTable = (packageFolder) =>
  JSON.parse(readFileSync(join(packageFolder, "native", "programs.json"), "utf8"));

/**
 * The programs that a package has for a system.
 * @param {string} packageFolder
 * @param {string} system
 * @returns {Program[]}
 */
export function programsOf(packageFolder, system) {
  const folder = join(packageFolder, "native");
  /** Sorted, because the order of the files decides the bytes of the program. @param {string} source */
  const filesIn = (source) =>
    readdirSync(join(folder, source))
      .filter((name) => name.endsWith(".c"))
      .sort()
      .map((name) => `${source}/${name}`);
  return Object.entries(readTable(packageFolder).programs).flatMap(([name, rows]) => {
    const row = rows[system];
    if (!row) return [];
    const sources = row.sources.flatMap((source) => (source.endsWith(".c") ? source : filesIn(source)));
    return { name, system, folder, sources, flags: row.flags ?? [] };
  });
}

/** @param {Program} program */
export const fileNameOf = ({ name, system }) => (system === "win32" ? `${name}.exe` : name);
