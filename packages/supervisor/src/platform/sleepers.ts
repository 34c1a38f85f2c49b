import { readFileSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";

/** A thread that was asleep, and how often it had left the CPU by then. */
export interface Sleeper {
  id: number;
  switches: string;
}

/** True if the thread has not run since. False where that cannot be told. It needs no right to trace. */
export function sleepsOn({ id, switches }: Sleeper): boolean {
  const status = unlessSystemError(() => readFileSync(`/proc/${id}/status`, "latin1")) ?? "";
  return /^State:\t[STtZ]/m.test(status) && status.includes(`\nvoluntary_ctxt_switches:\t${switches}\n`);
}
