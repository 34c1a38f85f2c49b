// Reading the name of every process would slow each listing, so the PIDs that are no agent's are remembered for a minute.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import type { Probe, ProcessEntry } from "@lifesign/probe";

/** An agent that takes over a remembered PID, by reuse or by `exec`, is found this much later at most. */
const REMEMBERED_MS = 60_000;
/** These often replace themselves with another program, so their names are read every time. */
const STARTS_OTHERS = /^(-?\w*sh|nu|env|sudo|nohup|setsid|tmux.*|zellij|wezterm.*|kitty|lifesign.*)?$/;

/** The processes whose name passes the test, which must be the same test at each call for one state folder. */
export function processesNamed(probe: Probe, home: string, test: (name: string) => boolean): ProcessEntry[] {
  const path = join(home, "passed-over.json");
  const scope = `${probe.scope.boot} ${probe.scope.pidNamespace}`;
  const stored = Object(tryParseJson(unlessSystemError(() => readFileSync(path, "utf8")) ?? ""));
  const age = Date.now() - stored.at;
  if (stored.scope === scope && age >= 0 && age < REMEMBERED_MS && Array.isArray(stored.pids))
    return probe.named(test, new Set(stored.pids));

  const pids: number[] = [];
  const found = probe.named((name, pid) => {
    const passes = test(name);
    if (!passes && !STARTS_OTHERS.test(name)) pids.push(pid);
    return passes;
  });
  unlessSystemError(() => writeAtomically(path, JSON.stringify({ scope, at: Date.now(), pids }), { flush: false }));
  return found;
}
