import { command, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { summary } from "../present/status.js";

const define = (name: "pause" | "continue", description: string) =>
  command(name, description, [`${name} build`])
    .argument(...REF)
    .addOption(jsonOption())
    .action(async (ref: string, { json }: { json?: boolean }) => {
      const session = await withMonitor((monitor) => monitor[name](ref));
      if (json) await printJson(session);
      else tell(summary(session));
    });

export const pause = () => define("pause", "suspend every process of a session");

export const proceed = () => define("continue", "let a paused session's processes go on");
