import { commandLine } from "@lifesign/format";
import { command, jsonOption, REF } from "../command.js";
import { EXIT, UsageError } from "../exit.js";
import { runInForeground } from "../foreground.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { count, visible } from "../present/text.js";

interface Flags {
  all?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const shellLine = ({ cwd, command }: { cwd: string; command: string[] }) =>
  visible(`${commandLine(["cd", cwd])} && ${commandLine(command)}`);

export const resume = () =>
  command("resume", "continue the conversation of an agent that has ended, in its own folder", [
    "resume 3fa9",
    "resume --all --dry-run",
  ])
    .argument("[ref]", REF[1])
    .option("--all", "reopen in tmux each conversation found killed or lost in the last day, as after a reboot")
    .option("--dry-run", "print what would be run, and run nothing")
    .addOption(jsonOption())
    .action((ref: string | undefined, flags: Flags) => {
      if ((ref === undefined) === !flags.all) throw new UsageError("Give either one session or --all.");
      return ref === undefined ? resumeAll(flags) : resumeOne(ref, flags);
    });

async function resumeOne(ref: string, { dryRun, json }: Flags): Promise<void> {
  if (json && !dryRun) throw new UsageError("The agent takes over the terminal, so --json needs --dry-run or --all.");
  const { envChanges, ...plan } = await withMonitor((monitor) => monitor.planResume(ref));
  if (dryRun) return json ? printJson(plan) : printLines([shellLine(plan)]);
  process.exitCode = await runInForeground(plan.command, {
    cwd: plan.cwd,
    env: { ...process.env, ...envChanges, PWD: plan.cwd },
  });
}

async function resumeAll({ dryRun = false, json }: Flags): Promise<void> {
  const { resumed, warnings } = await withMonitor((monitor) => monitor.resumeAll({ dryRun }));
  if (warnings.length > 0) process.exitCode = EXIT.failed;
  if (json) return printJson({ dryRun, resumed, warnings });
  await printLines(resumed.map(shellLine));
  const where = resumed[0]?.tmuxSession ? ` in the tmux session "${resumed[0].tmuxSession}"` : "";
  tell(...warnings, `${dryRun ? "Would reopen" : "Reopened"} ${count(resumed.length, "conversation")}${where}.`);
}
