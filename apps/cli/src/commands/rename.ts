import { command, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";

export const rename = () =>
  command("rename", "give an agent or a tracked session a name to refer to it by", [
    "rename 3fa9 checkout",
    "rename %4 docs",
  ])
    .argument(...REF)
    .argument("<name>", "no other live session may have it")
    .addOption(jsonOption())
    .action(async (ref: string, name: string, { json }: { json?: boolean }) => {
      const session = await withMonitor((monitor) => monitor.rename(ref, name));
      if (json) await printJson(session);
      else tell(`Session ${session.id} is now named ${name}.`);
    });
