import { statusText } from "@lifesign/format";
import type { Plan, Report } from "@lifesign/project";
import { EXIT } from "../exit.js";
import { printJson, printLines, tell } from "../output.js";
import { visible } from "../present/text.js";
import { writeError } from "../stdio.js";

export function printPlan(plan: Plan, json = false): Promise<void> {
  if (json) return printJson(plan);
  return printLines(
    plan.changes.map(({ action, service, reason }) => visible(`${action.padEnd(7)} ${service}: ${reason}`)),
  );
}

/** Explains each failure and what it left behind. Gives the exit code. */
export function conclude({ ok, results, running }: Report): number {
  if (ok) return EXIT.done;
  for (const { service, failure } of results) {
    if (!failure) continue;
    tell(`${service} failed: ${failure.message}${failure.lastLines.length > 0 ? " Its last lines:" : ""}`);
    for (const line of failure.lastLines) writeError(`  ${visible(line.replaceAll("\t", "  "))}\n`);
  }
  const left = running.map((session) =>
    session.state === "running" ? session.name : `${session.name} (${statusText(session)})`,
  );
  tell(
    left.length > 0
      ? `Left running: ${left.join(", ")}. \`lifesign down\` stops the project.`
      : "Nothing was left running.",
  );
  return results.every(({ failure }) => !failure || failure.code === "CANNOT_TELL") ? EXIT.cannotTell : EXIT.failed;
}
