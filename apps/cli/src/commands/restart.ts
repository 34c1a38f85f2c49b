import { command, graceOption, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { announce } from "./run.js";

export const restart = () =>
  command("restart", "stop a job if it runs, start it again as a new session, and print the new id", [
    "restart web",
    "restart web --update-env",
  ])
    .argument(...REF)
    .addOption(graceOption("the job's own"))
    .option("--update-env", "use this shell's environment alone, without the recorded one or its --env values")
    .addOption(jsonOption())
    .action((ref: string, { grace, updateEnv, json }: { grace?: number; updateEnv?: boolean; json?: boolean }) =>
      withMonitor(async (monitor) => {
        const env = updateEnv ? process.env : undefined;
        await announce(monitor, await monitor.restart(ref, { graceMs: grace, env, awaitReady: true }), { json });
      }),
    );
