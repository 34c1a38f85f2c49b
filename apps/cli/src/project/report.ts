import { statusText } from "@lifesign/format";
import type { Failure, Plan, Report } from "@lifesign/project";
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

export function tellFailure(service: string, { message, lastLines }: Failure): void {
  tell(`${service} failed: ${message}${lastLines.length > 0 ? " Its last lines:" : ""}`);
  for (const line of lastLines) writeError(`  ${visible(line.replaceAll("\t", "  "))}\n`);
}

/** Explains each failure and what it left behind. Gives the exit code. */
export function conclude({ ok, results, running }: Report): number {
  if (ok) return EXIT.done;
  for (const { service, failure } of results) {
    if (failure) tellFailure(service, failure);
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
