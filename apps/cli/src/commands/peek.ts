import { command, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { write } from "../stdio.js";

export const peek = () =>
  command("peek", "print the screen of a job's terminal or an agent's pane as text", ["peek deploy"])
    .argument(...REF)
    .addOption(jsonOption())
    .action(async (ref: string, { json }: { json?: boolean }) => {
      const screen = await withMonitor((monitor) => monitor.screen(ref));
      if (json) return printJson(screen);
      await write(screen.text);
      if (!screen.complete)
        tell("Part of the screen was drawn too long ago to rebuild, and may be blank or out of date.");
    });
