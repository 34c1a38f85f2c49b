import type { Session } from "@lifesign/monitor";
import { command, jsonOption, projectOption } from "../command.js";
import { projectNamed, withMonitor } from "../open.js";
import { printJson, printLines } from "../output.js";

const ORDER = [
  "waiting",
  "done",
  "failed",
  "unhealthy",
  "working",
  "idle",
  "running",
  "queued",
  "paused",
  "unknown",
] as const;

function wordFor({ kind, state, activity, openFailure, turnOutcome }: Session): (typeof ORDER)[number] {
  if (openFailure || (activity === "done" && turnOutcome === "failed")) return "failed";
  if (activity && activity !== "unknown") return activity;
  if (state === "queued" || state === "paused" || state === "unknown") return state;
  return kind === "agent" ? "unknown" : "running";
}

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
      // Health is a fact of its own, so an unhealthy job also counts under its state.
      const words = [
        ...sessions.map(wordFor),
        ...sessions.map(({ health }) => health).filter((word) => word === "unhealthy"),
      ];
      const counts = ORDER.map((word) => [word, words.filter((other) => other === word).length] as const);
      if (flags.json) return printJson({ ...Object.fromEntries(counts), warnings });
      const parts = counts.filter(([, count]) => count > 0).map(([word, count]) => `${count} ${word}`);
      await printLines([[...parts, ...(warnings.length > 0 ? ["see lifesign ls"] : [])].join(", ")]);
    });
