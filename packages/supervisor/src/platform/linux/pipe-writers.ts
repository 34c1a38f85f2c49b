import { readdirSync, readlinkSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Identity, Probe } from "@lifesign/probe";

/**
 * The processes whose stdout or stderr is a pipe of this job's portable keeper, as far as /proc tells. That keeper
 * learns the command's PID only once it runs. If it dies just then, this finds a command that dropped LIFESIGN_JOB.
 */
export function findPipeWriters(probe: Probe, id: string): Identity[] {
  const pipe = new RegExp(`/${id}/std(out|err) \\(deleted\\)$`);
  const writes = (pid: number) =>
    [1, 2].some((fd) => pipe.test(unlessSystemError(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ""));
  const pids = (unlessSystemError(() => readdirSync("/proc")) ?? []).map(Number).filter((pid) => pid > 0);
  return pids.filter(writes).flatMap((pid) => {
    const found = probe.identify(pid);
    // Checked again, so that the identity cannot be that of a later holder of the PID.
    return found.verdict === "alive" && writes(pid) ? [found.identity] : [];
  });
}
