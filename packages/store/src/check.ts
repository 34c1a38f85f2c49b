import type { Access } from "./database/access.js";
import { hasCode } from "./errors.js";
import * as rows from "./records/rows.js";

const MAX_PROBLEMS = 100;

const TABLES = [
  ["sessions", rows.SESSION_COLUMNS, rows.decodeSession],
  ["activities", rows.ACTIVITY_COLUMNS, rows.decodeActivity],
  ["events", rows.EVENT_COLUMNS, rows.decodeEvent],
] as const;

/** Checks the file's structure, then every row. Damage is the answer here; any other failure is still thrown. */
export function findProblems(access: Access): string[] {
  const problems = new Set<string>();
  const report = (problem: string) => problems.size < MAX_PROBLEMS && problems.add(problem);
  const noteDamage = (step: () => unknown) => {
    try {
      step();
    } catch (error) {
      if (!hasCode(error, "STORE_DAMAGED")) throw error;
      report(error.message);
    }
  };
  const scan = (sql: string, visit: (row: unknown) => unknown) =>
    noteDamage(() => access.read(() => access.each(sql, (row) => noteDamage(() => visit(row)))));

  scan("PRAGMA integrity_check", (row) => {
    const finding = (row as { integrity_check: string }).integrity_check;
    if (finding !== "ok") report(`${access.path}: ${finding.replaceAll("\n", " ")}`);
  });
  scan("PRAGMA foreign_key_check", (row) => {
    report(`${access.path}: activity ${(row as { rowid: number }).rowid} belongs to no session`);
  });
  for (const [table, columns, decode] of TABLES)
    scan(`SELECT ${columns} FROM ${table}`, (row) => decode(access.path, row));
  return [...problems];
}
