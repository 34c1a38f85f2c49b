import { commandLine } from "@lifesign/format";
import { command, jsonOption } from "../command.js";
import { runInForeground } from "../foreground.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { title } from "../present/status.js";

export const jump = () =>
  command("jump", "focus an agent's terminal pane, and mark its finished turn as seen", ["jump", "jump 3fa9"])
    .argument("[ref]", "the default is the session that has needed a person longest")
    .addOption(jsonOption())
    .action(async (ref: string | undefined, { json }: { json?: boolean }) => {
      const report = await withMonitor((monitor) => monitor.jump(ref));
      if (json) return printJson(report);
      if (!report.attach) return;
      if (process.stdin.isTTY && process.stdout.isTTY) process.exitCode = await runInForeground(report.attach);
      else
        tell(
          `The pane of ${title(report.session)} is selected, but no terminal shows it: ${commandLine(report.attach)}`,
        );
    });
