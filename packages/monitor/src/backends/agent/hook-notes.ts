import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";

// A hook may print nothing, so it records in files when it last fired or failed. They work even when the database does not.
type Note = "fired" | "failed";

const pathOf = (home: string, agent: string, note: Note) => join(home, "hooks", `${agent}.${note}`);

export function leaveNote(home: string, agent: string, note: Note, text: string): void {
  // A failure is ignored: `doctor` has its own check for a state folder that cannot be written.
  unlessSystemError(() => {
    mkdirSync(join(home, "hooks"), { recursive: true, mode: 0o700 });
    writeFileSync(pathOf(home, agent, note), text.slice(0, 2_000), { mode: 0o600 });
  });
}

export function readNote(home: string, agent: string, note: Note): { at: number; text: string } | undefined {
  const path = pathOf(home, agent, note);
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { at: stats.mtimeMs, text: readFileSync(path, "utf8") };
}
