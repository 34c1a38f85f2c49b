import { applyPlan, planDown } from "@lifesign/project";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import type { ProjectFlags } from "./flags.js";
import { withProgress } from "./progress.js";
import { conclude, printPlan } from "./report.js";

export function bringDown(services: string[], { file, dryRun, json }: ProjectFlags): Promise<void> {
  return withMonitor(async (monitor) => {
    const plan = await planDown(monitor, file, { services });
    if (plan.changes.length === 0 && !json) tell(`Nothing to stop in ${plan.file}.`);
    if (dryRun) return printPlan(plan, json);
    const interrupted = await untilInterrupted(async (signal) => {
      const report = await withProgress((onProgress) => applyPlan(monitor, plan, { onProgress, signal }));
      process.exitCode = conclude(report);
      if (json) await printJson(report);
    });
    if (interrupted === undefined) return;
    tell("Interrupted. Some services may still run.");
    process.exitCode = interrupted;
  });
}
