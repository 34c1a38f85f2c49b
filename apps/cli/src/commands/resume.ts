import { commandInFolder } from "@lifesign/format";
import { command, jsonOption, REF } from "../command.js";
import { EXIT, UsageError } from "../exit.js";
import { runInForeground } from "../foreground.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { count, visible } from "../present/text.js";

interface Flags {
  all?: boolean;
  tty?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const shellLine = ({ cwd, command }: { cwd: string; command: string[] }) => visible(commandInFolder(command, cwd));

export const resume = () =>
  command("resume", "continue the conversation of an agent that has ended, in its own folder", [
    "resume 3fa9",
    "resume --all --dry-run",
    "resume --all --tty",
  ])
    .argument("[ref]", REF[1])
    .option("--all", "reopen in tmux each conversation found killed or lost in the last day, as after a reboot")
    .option("--tty", "reopen as a job with a terminal, for `attach`, and not here or in tmux")
    .option("--dry-run", "print what would be run, and run nothing")
    .addOption(jsonOption())
    .action((ref: string | undefined, flags: Flags) => {
      if ((ref === undefined) === !flags.all) throw new UsageError("Give either one session or --all.");
      return ref === undefined ? resumeAll(flags) : resumeOne(ref, flags);
    });

async function resumeOne(ref: string, { dryRun, tty, json }: Flags): Promise<void> {
  if (tty && !dryRun) {
    const job = await withMonitor((monitor) => monitor.resumeAsJob(ref));
    if (json) return printJson(job);
    await printLines([job.id]);
    return tell(`Reopened as a job. \`lifesign attach ${job.id}\` shows it.`);
  }
  if (json && !dryRun)
    throw new UsageError("The agent takes over the terminal, so --json needs --dry-run, --tty or --all.");
  const { envChanges, standaloneCommand, ...plan } = await withMonitor((monitor) => monitor.planResume(ref));
  const shown = { ...plan, command: standaloneCommand };
  if (dryRun) return json ? printJson(shown) : printLines([shellLine(shown)]);
  process.exitCode = await runInForeground(plan.command, {
    cwd: plan.cwd,
    env: { ...process.env, ...envChanges, PWD: plan.cwd },
  });
}

async function resumeAll({ dryRun = false, tty, json }: Flags): Promise<void> {
  const { resumed, warnings } = await withMonitor((monitor) => monitor.resumeAll({ dryRun, tty }));
  if (warnings.length > 0) process.exitCode = EXIT.failed;
  if (json) return printJson({ dryRun, resumed, warnings });
  await printLines(resumed.map(shellLine));
  const jobs = resumed.flatMap(({ jobId }) => jobId ?? []);
  const asJobs = jobs.length > 0 ? `, for \`lifesign attach\`: ${jobs.join(", ")}` : "";
  const where = resumed[0]?.tmuxSession ? ` in the tmux session "${resumed[0].tmuxSession}"` : asJobs;
  tell(...warnings, `${dryRun ? "Would reopen" : "Reopened"} ${count(resumed.length, "conversation")}${where}.`);
}
