import { existsSync } from "node:fs";
import { applyPlan, followProject, type Output, planUp } from "@lifesign/project";
import { EXIT, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { jsonText, printJson, printLines, tell } from "../output.js";
import { usesColour } from "../present/text.js";
import type { ProjectFlags } from "./flags.js";
import { upInForeground } from "./foreground.js";
import { outputPrinter } from "./output.js";
import { withProgress } from "./progress.js";
import { readChosenProject } from "./read.js";
import { conclude, printPlan } from "./report.js";

/** Other tools name their file with -f, which here means --follow. */
function refuseFileAsService(named: string[]): void {
  const file = named.find((name) => /\.toml$|^Procfile|[/\\]/.test(name) && existsSync(name));
  if (file) throw new UsageError(`-f means --follow here. To name a file, use --file: \`lifesign up --file ${file}\`.`);
}

export async function bringUp(named: string[], flags: ProjectFlags): Promise<void> {
  const { dryRun, follow, json } = flags;
  if (follow) refuseFileAsService(named);
  if (flags.foreground) return upInForeground(named, flags);
  const project = await readChosenProject(flags);
  if (!json) tell(`Using ${project.file}.`);
  await withMonitor(async (monitor) => {
    const plan = await planUp(monitor, project, { services: named });
    if (dryRun) return printPlan(plan, json);
    const services = plan.changes.filter(({ action }) => action !== "stop").map(({ service }) => service);
    const interrupted = await untilInterrupted(async (signal) => {
      const failure = new AbortController();
      const applied = withProgress((onProgress) => applyPlan(monitor, plan, { project, onProgress, signal }));
      const reported = applied.then(async (report) => {
        process.exitCode = conclude(report);
        if (json) await (follow ? printLines([jsonText({ type: "report", ...report })]) : printJson(report));
        return report.ok;
      });
      if (!follow) return void (await reported);

      const print = outputPrinter(services, json);
      const lastOutcomes = new Map<string, string | null>();
      const onOutput = (batch: Output[]) => {
        for (const item of batch) if (item.type === "ended") lastOutcomes.set(item.service, item.session.outcome);
        return print(batch);
      };
      const options = {
        services,
        colour: !json && usesColour(),
        during: applied,
        signal: AbortSignal.any([signal, failure.signal]),
      };
      await Promise.all([
        followProject(monitor, plan.file, onOutput, options),
        reported.then((ok) => ok || failure.abort()),
      ]);
      if ([...lastOutcomes.values()].some((outcome) => outcome !== "succeeded" && outcome !== "stopped"))
        process.exitCode ||= EXIT.failed;
    });
    if (interrupted === undefined) return;
    tell("What has started goes on running. `lifesign down` stops it.");
    process.exitCode = interrupted;
  });
}
