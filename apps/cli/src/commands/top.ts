import { command, projectOption } from "../command.js";
import { UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { projectNamed, withMonitor } from "../open.js";
import { canRedraw } from "../present/text.js";
import { runTop } from "../top/run.js";

export const top = () =>
  command("top", "watch, answer and control sessions in a full-screen list", ["top", "top --project ."])
    .addOption(projectOption("only this project; . is the current one"))
    .addHelpText("after", "\nPress ? there for the keys, and q to quit.")
    .action(async (flags: { project?: string }) => {
      if (!canRedraw() || !process.stdin.isTTY)
        throw new UsageError("`top` needs a terminal as both input and output. A script can use `ls --watch`.");
      const project = projectNamed(flags.project);
      process.exitCode = await withMonitor((monitor) => untilInterrupted((signal) => runTop(monitor, project, signal)));
    });
