import { command, graceOption, jsonOption, ownerOption, REF } from "../command.js";
import { EXIT } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { summary } from "../present/status.js";

export const stop = () =>
  command("stop", "stop a session's whole tree, and confirm that it is gone", ["stop web", "stop web --grace 30s"])
    .argument(...REF)
    .addOption(graceOption("the job's own"))
    .addOption(ownerOption("refuse unless it has this owner"))
    .addOption(jsonOption())
    .action(async (ref: string, { grace, owner, json }: { grace?: number; owner?: string; json?: boolean }) => {
      const report = await withMonitor((monitor) => monitor.stop(ref, { graceMs: grace, owner }));
      const { describeUnconfirmed } = await import("@lifesign/monitor");
      process.exitCode = { stopped: EXIT.done, survived: EXIT.failed, unknown: EXIT.cannotTell }[report.verdict];
      if (json) await printJson(report);
      else tell(...report.warnings);
      if (report.verdict !== "stopped") tell(`${describeUnconfirmed(report)}.`);
      else if (!json) tell(summary(report.session));
    });
