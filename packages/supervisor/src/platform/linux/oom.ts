import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";

const readIfPossible = (path: string) => unlessSystemError(() => readFileSync(path, "utf8")) ?? "";

/** How many processes the kernel has killed for lack of memory in a cgroup, or null where that cannot be read. */
function readOomKills(counterFile: string | null): number | null {
  const kills = counterFile && /^oom_kill (\d+)$/m.exec(readIfPossible(counterFile))?.[1];
  return kills ? Number(kills) : null;
}

/** Gives a function that counts the OOM kills since this call, or null if the counter does not tell. */
export function watchOomKills(counterFile: string | null): () => number | null {
  const before = readOomKills(counterFile);
  return () => {
    const now = readOomKills(counterFile);
    return before === null || now === null || now < before ? null : now - before;
  };
}

/** The file that counts OOM kills in this process's memory cgroup, which its jobs inherit. */
export function findOomCounter(): string | null {
  const groups = readIfPossible("/proc/self/cgroup");
  const v1 = /^\d+:memory:(.*)$/m.exec(groups)?.[1];
  if (v1 !== undefined) return join("/sys/fs/cgroup/memory", v1, "memory.oom_control");
  const v2 = /^0::(.*)$/m.exec(groups)?.[1];
  return v2 === undefined ? null : join("/sys/fs/cgroup", v2, "memory.events");
}
