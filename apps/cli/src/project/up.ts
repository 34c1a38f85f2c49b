import { applyPlan, findProjectFile, followProject, type Output, planUp, readProject } from "@lifesign/project";
import { EXIT } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { jsonText, printJson, printLines, tell } from "../output.js";
import { usesColour } from "../present/text.js";
import type { ProjectFlags } from "./flags.js";
import { outputPrinter } from "./output.js";
import { withProgress } from "./progress.js";
import { conclude, printPlan } from "./report.js";

export async function bringUp(named: string[], { file, dryRun, follow, json }: ProjectFlags): Promise<void> {
  const project = await readProject(findProjectFile(file));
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
