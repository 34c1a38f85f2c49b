import type { Monitor } from "@lifesign/monitor";
import { changeSinceStart } from "@lifesign/project";
import { command, graceOption, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { announce } from "./run.js";

/** Said first, because the restart may well fail for the very reason that the file was changed. */
async function warnOfChangedFile(monitor: Monitor, ref: string): Promise<void> {
  const session = await monitor.get(ref, { toChange: true });
  const change = await changeSinceStart(monitor, session);
  if (!change) return;
  const { service, file } = session.tags ?? {};
  tell(`${service} restarts as it was first started, although ${change}. \`lifesign up\` applies ${file}.`);
}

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
        if (!updateEnv) await warnOfChangedFile(monitor, ref);
        const env = updateEnv ? process.env : undefined;
        await announce(monitor, await monitor.restart(ref, { graceMs: grace, env, awaitReady: true }), { json });
      }),
    );
