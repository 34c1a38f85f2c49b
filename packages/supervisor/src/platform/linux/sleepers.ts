import { readFileSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Sleeper } from "../platform.js";

/** True if the thread has not run since. False where that cannot be told. It needs no right to trace. */
export function sleepsOn({ id, switches }: Sleeper): boolean {
  const status = unlessSystemError(() => readFileSync(`/proc/${id}/status`, "latin1")) ?? "";
  return /^State:\t[STtZ]/m.test(status) && status.includes(`\nvoluntary_ctxt_switches:\t${switches}\n`);
}
