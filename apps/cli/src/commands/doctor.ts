import { type Check, type RepairReport, selfTest } from "@lifesign/monitor";
import { Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { command, jsonOption } from "../command.js";
import { EXIT, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { keeperDirectory, withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { duration } from "../parse.js";
import { count, paint, visible } from "../present/text.js";
import { hanging } from "../present/wrap.js";

interface Flags {
  repair?: boolean;
  selfTest?: boolean;
  timeout?: number;
  json?: boolean;
}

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

function failOnProblem(checks: Check[]): void {
  if (checks.some(({ status }) => status === "problem")) process.exitCode = EXIT.failed;
}

async function runSelfTest({ json, timeout }: Flags, signal: AbortSignal): Promise<void> {
  const { system, checks } = await selfTest({ keeperDirectory: keeperDirectory(), signal, timeoutMs: timeout });
  failOnProblem(checks);
  if (json) return printJson({ system: { lifesign: manifest.version, ...system }, checks });
  const { platform, release, arch, node } = system;
  await printLines([
    `lifesign ${manifest.version}, Node ${node}, ${platform} ${release} ${arch}`,
    ...checkLines(checks),
  ]);
}

const EXAMPLES = ["doctor", "doctor --repair", "doctor --self-test"];

export const doctor = () =>
  command("doctor", "check the state folder, settings, keeper and agents' hooks", EXAMPLES)
    .option("--repair", "set a damaged database aside, and rebuild job records from the keepers' files")
    .addOption(
      new Option("--self-test", "try real jobs in a scratch folder, and print a report for a bug report").conflicts(
        "repair",
      ),
    )
    .option("--timeout <duration>", "give the self-test up after this long (default: 30s)", duration)
    .addOption(jsonOption())
    .action(async (flags: Flags) => {
      if (flags.timeout !== undefined && !flags.selfTest) throw new UsageError("--timeout needs --self-test.");
      if (flags.selfTest) {
        process.exitCode = (await untilInterrupted((signal) => runSelfTest(flags, signal))) ?? process.exitCode;
        return;
      }
      await withMonitor(async (monitor) => {
        const repair = flags.repair ? await monitor.repair() : null;
        const checks = await monitor.diagnose();
        failOnProblem(checks);
        if (flags.json) return printJson({ checks, repair });
        if (repair) tellRepair(repair);
        await printLines(checkLines(checks));
      });
    });
