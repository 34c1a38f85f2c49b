import { existsSync } from "node:fs";
import {
  clampLimit,
  type Limits,
  PRLIMIT_PATHS,
  prlimitFlags,
  readOwnLimits,
  runPrlimit,
} from "@lifesign/internal/resource-limits";

/**
 * Puts prlimit(1) in front of a command, since Node cannot set a child's limits. It replaces itself with the command,
 * so the PID and the environment stay the same. `unrestored` names the limits that the command will not have.
 */
export function withLimits(command: string[], wanted: Limits): { command: string[]; unrestored: string[] } {
  const names = Object.keys(wanted);
  const prlimit = PRLIMIT_PATHS.find((path) => names.length > 0 && existsSync(path));
  if (!prlimit) return { command, unrestored: names };
  const own = readOwnLimits();
  const allowed = Object.entries(wanted).map(([name, limit]): [string, string] => {
    const nearest = clampLimit(limit, own[name] ?? limit);
    // Only a trial shows whether this user may raise a hard limit.
    const mayHave = nearest === limit || runPrlimit([...prlimitFlags({ [name]: limit }), prlimit, "--version"]);
    return [name, mayHave ? limit : nearest];
  });
  return {
    command: [prlimit, ...prlimitFlags(Object.fromEntries(allowed)), "--", ...command],
    unrestored: allowed.filter(([name, limit]) => limit !== wanted[name]).map(([name]) => name),
  };
}
