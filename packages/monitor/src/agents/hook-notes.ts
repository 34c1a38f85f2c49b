import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "../errors.js";

// A hook may print nothing, so it leaves word in files of its own. They work even when the database does not.
type Note = "fired" | "failed";

const pathOf = (home: string, agent: string, note: Note) => join(home, "hooks", `${agent}.${note}`);

export function leaveNote(home: string, agent: string, note: Note, text: string): void {
  try {
    mkdirSync(join(home, "hooks"), { recursive: true, mode: 0o700 });
    writeFileSync(pathOf(home, agent, note), text.slice(0, 2_000), { mode: 0o600 });
  } catch (error) {
    // `doctor` finds a state folder that cannot be written by itself.
    if (!isSystemError(error)) throw error;
  }
}

export function readNote(home: string, agent: string, note: Note): { at: number; text: string } | undefined {
  const path = pathOf(home, agent, note);
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { at: stats.mtimeMs, text: readFileSync(path, "utf8") };
}
