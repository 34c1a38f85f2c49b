import { formatSize } from "@lifesign/format";
import { Batch } from "../batch.js";
import { command, jsonOption, ownerOption, projectOption, REF } from "../command.js";
import { EXIT } from "../exit.js";
import { projectHint, projectNamed, withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { duration } from "../parse.js";
import { sessionTable } from "../present/sessions.js";
import { title } from "../present/status.js";
import { count } from "../present/text.js";

export const rm = () =>
  command("rm", "forget sessions and delete their logs; a live job is refused", ["rm lint tests", "rm 3fa9 --force"])
    .argument("<ref...>", REF[1])
    .option("--force", "forget it even though its state is unknown")
    .addOption(jsonOption())
    .action((refs: string[], { force, json }: { force?: boolean; json?: boolean }) =>
      withMonitor(async (monitor) => {
        const remove = async (ref: string) => {
          const session = await monitor.remove(ref, { force });
          if (!json) tell(`Removed ${title(session)}.${session.state === "ended" ? "" : " No signal was sent to it."}`);
          return session;
        };
        if (refs.length === 1) {
          const session = await remove(refs[0] ?? "");
          return json ? printJson(session) : undefined;
        }
        const batch = new Batch(remove);
        for (const ref of new Set(refs)) await batch.take(ref);
        process.exitCode = batch.exitCode();
        if (json) await printJson({ removed: batch.done, failed: batch.failed });
      }),
    );

interface PruneFlags {
  project?: string;
  owner?: string;
  olderThan?: number;
  expired?: boolean;
  force?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export const prune = () =>
  command("prune", "remove ended sessions and their logs; live and unknown ones stay", [
    "prune --dry-run",
    "prune --project . --older-than 7d",
  ])
    .addOption(projectOption("only this project; . is the current one"))
    .addOption(ownerOption("only this owner's"))
    .option("--older-than <duration>", "only those that ended at least this long ago", duration)
    .option("--expired", "only those past the retention limits")
    .option("--force", "remove mirrored sessions that are gone from their store, even if that is most of them")
    .option("--dry-run", "list what would be removed, and remove nothing")
    .addOption(jsonOption())
    .action(async ({ owner, olderThan, expired, force, dryRun = false, ...flags }: PruneFlags) => {
      const project = projectNamed(flags.project);
      const report = await withMonitor((monitor) =>
        monitor.prune({ project, owner, olderThanMs: olderThan, expired, force, dryRun }),
      );
      if (report.failed.length > 0) process.exitCode = EXIT.failed;
      if (flags.json) return printJson({ dryRun, ...report });
      if (report.removed.length > 0) await printLines(sessionTable(report.removed));
      const amount = `${count(report.removed.length, "session")} and ${formatSize(report.freedBytes)} of logs`;
      const hint = report.removed.length === 0 ? projectHint(project) : "";
      tell(...report.warnings, `${dryRun ? "Would remove" : "Removed"} ${amount}.${hint}`);
    });
