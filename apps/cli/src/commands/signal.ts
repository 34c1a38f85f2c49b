import { command, jsonOption, REF } from "../command.js";
import { EXIT } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";

export const signal = () =>
  command("signal", "send a signal to a session's main process", ["signal web HUP", "signal build STOP --tree"])
    .argument(...REF)
    .argument("<signal>", "a name or a number, such as HUP, SIGUSR1 or 15")
    .option("--tree", "send it to every process of the session")
    .addOption(jsonOption())
    .action(async (ref: string, name: string, { tree, json }: { tree?: boolean; json?: boolean }) => {
      const report = await withMonitor((monitor) => monitor.signal(ref, name.replace(/^-/, ""), { tree }));
      if (json) await printJson(report);
      else if (report.node) tell(`Sent ${report.signal} to its main process on ${report.node}.`);
      else tell(`Sent ${report.signal} to PID ${report.pids.join(", ")}.`);
      if (report.denied.length === 0) return;
      tell(`This user may not signal PID ${report.denied.join(", ")}.`);
      process.exitCode = EXIT.failed;
    });
