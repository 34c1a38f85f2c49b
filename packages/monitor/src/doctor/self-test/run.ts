import { mkdtempSync, rmSync } from "node:fs";
import { release, tmpdir } from "node:os";
import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { createProbe } from "@lifesign/probe";
import { openSupervisor, SupervisorError } from "@lifesign/supervisor";
import { type Diagnosis, ok, problem, warning } from "../../core/diagnosis.js";
import { CHECKS } from "./checks.js";
import { BrokenPromise, TestBed } from "./test-bed.js";
import type { SelfTestOptions, SelfTestReport } from "./types.js";

const DEFAULT_TIMEOUT_MS = 30_000;

/** Runs a check, and turns the errors of a machine that does not keep a promise into a problem. */
async function timed(name: string, check: () => Promise<Diagnosis>): Promise<SelfTestReport["checks"][number]> {
  const startedAt = performance.now();
  const diagnosis = await check().catch((error: unknown) => {
    if (error instanceof BrokenPromise || error instanceof SupervisorError || isSystemError(error))
      return problem(error.message);
    throw error;
  });
  return { name, ...diagnosis, durationMs: Math.round(performance.now() - startedAt) };
}

async function runChecks(folder: string, options: SelfTestOptions, report: SelfTestReport): Promise<void> {
  const { probe = createProbe(), signal: cancelled, timeoutMs = DEFAULT_TIMEOUT_MS, ...keepers } = options;
  const supervisor = openSupervisor({ ...keepers, directory: join(folder, "jobs"), probe });
  const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(cancelled ? [cancelled] : [])]);
  try {
    const keeperCheck = async () => {
      const { kind, passedOver } = await supervisor.checkKeeper();
      report.system.keeper = kind;
      return passedOver.length > 0 ? warning(`${kind}: ${passedOver.join("; ")}.`) : ok(kind);
    };
    report.checks.push(await timed("keeper", keeperCheck));
    const { keeper } = report.system;
    if (!keeper) return;
    const checks = Object.entries(CHECKS).map(([name, check]) => {
      const bed = new TestBed(supervisor, probe, folder, keeper, signal);
      const outOfTime = (error: unknown) => {
        if (!signal.aborted) throw error;
        return problem(`Gave up after ${timeoutMs / 1000} s, while waiting for ${bed.awaited}.`);
      };
      return timed(name, () => check(bed).catch(outOfTime));
    });
    report.checks.push(...(await Promise.all(checks)));
  } finally {
    await supervisor.shutdown({ graceMs: 0 });
  }
}

export async function runSelfTest(options: SelfTestOptions): Promise<SelfTestReport> {
  const { platform, arch, version: node } = process;
  const report: SelfTestReport = { system: { platform, release: release(), arch, node, keeper: null }, checks: [] };
  let folder: string | undefined;
  const scratch = await timed("scratch folder", async () => {
    folder = mkdtempSync(join(tmpdir(), "lifesign-self-test-"));
    return ok(folder);
  });
  if (folder === undefined) return { ...report, checks: [scratch] };
  try {
    await runChecks(folder, options, report);
  } finally {
    // On Windows a keeper holds its folder until a moment after it has recorded the end.
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
  options.signal?.throwIfAborted();
  return report;
}
