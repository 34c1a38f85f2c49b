import type { Check, RepairReport } from "@lifesign/monitor";
import { command, jsonOption } from "../command.js";
import { EXIT } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { count, paint, visible } from "../present/text.js";
import { hanging } from "../present/wrap.js";

const COLOURS = { ok: "green", warning: "yellow", problem: "red" } as const;

function checkLines(checks: Check[]): string[] {
  const width = Math.max(...checks.map(({ name }) => name.length)) + 2;
  return checks.map(
    ({ name, status, detail }) =>
      paint(status.padEnd(9), COLOURS[status]) + name.padEnd(width) + hanging(visible(detail), 9 + width),
  );
}

function tellRepair({ setAside, rebuilt }: RepairReport): void {
  if (setAside)
    tell(`The damaged database is kept as ${setAside}. Only jobs can be rebuilt; track other sessions again.`);
  tell(`Rebuilt ${count(rebuilt.length, "job record")}.`);
}

export const doctor = () =>
  command("doctor", "check the state folder, settings, keeper and agents' hooks", ["doctor", "doctor --repair"])
    .option("--repair", "set a damaged database aside, and rebuild job records from the keepers' files")
    .addOption(jsonOption())
    .action((flags: { repair?: boolean; json?: boolean }) =>
      withMonitor(async (monitor) => {
        const repair = flags.repair ? await monitor.repair() : null;
        const checks = await monitor.diagnose();
        if (checks.some(({ status }) => status === "problem")) process.exitCode = EXIT.failed;
        if (flags.json) return printJson({ checks, repair });
        if (repair) tellRepair(repair);
        await printLines(checkLines(checks));
      }),
    );
