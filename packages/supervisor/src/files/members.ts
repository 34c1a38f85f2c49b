import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Identity } from "@lifesign/probe";
import { FILES } from "./names.js";

/**
 * The processes that a keeper has listed as its job's, where ancestry would not lead to them. Each line is a PID and a
 * start, so one that is stale or torn matches no process.
 */
export function readMembers(folder: string, keeper: Identity): Identity[] {
  const text = unlessSystemError(() => readFileSync(join(folder, FILES.members), "latin1")) ?? "";
  const lines = [...text.matchAll(/^([1-9]\d{0,8}) (0|[1-9]\d*)\n/gm)];
  return lines.map(([, pid, start = null]) => ({ ...keeper, pid: Number(pid), start }));
}
