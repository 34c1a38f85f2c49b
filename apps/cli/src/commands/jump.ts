import { askingText, commandLine } from "@lifesign/format";
import type { Monitor, Session } from "@lifesign/monitor";
import { command, jsonOption } from "../command.js";
import { runInForeground } from "../foreground.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { title } from "../present/status.js";

function whySkipped(session: Session): string {
  const need = askingText(session) ?? (session.activity === "done" ? "has finished its turn." : "is waiting for you.");
  const advice = session.resume ? ` (\`lifesign resume ${session.id}\` opens it)` : "";
  return `Skipped ${title(session)}, as no pane is known for it${advice}. It ${need}`;
}

/** This terminal has shown the turn. One that ended since then may not have been seen. */
export async function markSeen(monitor: Monitor, { id, activitySince }: Session): Promise<void> {
  const { sessions } = await monitor.list({ activities: ["done"] });
  if (sessions.some((now) => now.id === id && now.activitySince === activitySince)) await monitor.acknowledge(id);
}

export const jump = () =>
  command("jump", "focus an agent's terminal pane, and mark its finished turn as seen", ["jump", "jump 3fa9"])
    .argument("[ref]", "the default is the session that has needed a person longest")
    .addOption(jsonOption())
    .action(async (ref: string | undefined, { json }: { json?: boolean }) => {
      const report = await withMonitor((monitor) => monitor.jump(ref));
      if (json) return printJson(report);
      const { session, attach, skipped } = report;
      tell(...skipped.map(whySkipped));
      if (!attach) return;
      if (!process.stdin.isTTY || !process.stdout.isTTY)
        return tell(`The pane of ${title(session)} is selected, but no terminal shows it: ${commandLine(attach)}`);
      process.exitCode = await runInForeground(attach);
      if (process.exitCode === 0 && session.activity === "done")
        await withMonitor((monitor) => markSeen(monitor, session));
    });
