import { applyPlan, type Plan, planDown } from "@lifesign/project";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import type { ProjectFlags } from "./flags.js";
import { withProgress } from "./progress.js";
import { conclude, printPlan } from "./report.js";

function tellFiles({ file, otherFiles = [], filesBelow = [], changes }: Plan): void {
  const files = [file, ...otherFiles].join(" and ");
  tell(changes.length === 0 ? `Nothing to stop in ${files}.` : `Using ${files}.`);
  for (const other of filesBelow) tell(`The services of ${other} go on running. To stop them, name it with --file.`);
}

export function bringDown(services: string[], { file, dryRun, json }: ProjectFlags): Promise<void> {
  return withMonitor(async (monitor) => {
    const plan = await planDown(monitor, file, { services });
    if (!json) tellFiles(plan);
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
