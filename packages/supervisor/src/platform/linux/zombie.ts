import { readFileSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";

/** What /proc still tells of a zombie: its start time, and the signal that ended it, or 0. */
export function readZombie(pid: number): { start: string | null; signal: number } {
  const stat = unlessSystemError(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = stat?.split(") ").at(-1)?.split(" ");
  return { start: fields?.[19] ?? null, signal: Number(fields?.[49]) & 0x7f };
}
