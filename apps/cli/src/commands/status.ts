import { countSessions, countsText } from "@lifesign/format";
import { command, jsonOption, projectOption } from "../command.js";
import { projectNamed, withMonitor } from "../open.js";
import { printJson, printLines } from "../output.js";

export const status = () =>
  command("status", "print one line for a tmux bar or a prompt; it is empty when nothing lives or has failed", [
    "status",
    "status --project .",
  ])
    .addOption(projectOption("only this project; . is the current one"))
    .addOption(jsonOption())
    .action(async (flags: { project?: string; json?: boolean }) => {
      const project = projectNamed(flags.project);
      const states = ["queued", "starting", "running", "paused", "stopping", "unknown", "open-failure"] as const;
      const { sessions, warnings } = await withMonitor((monitor) => monitor.list({ project, states }));
      const counts = countSessions(sessions);
      if (flags.json) return printJson({ ...counts, warnings });
      await printLines([[countsText(counts), warnings.length > 0 && "see lifesign ls"].filter(Boolean).join(", ")]);
    });
