// A job that is a shell line has lifesign's `sh -c` as its main process, and many shells stay while the command runs.
// A signal is meant for the command: the shell would die of it, and take the job with it.
import type { Identity, Probe, ProcessEntry } from "@lifesign/probe";

/** No program can handle these, or they undo one of those. They are meant for the shell as much as for its command. */
const FOR_BOTH = ["SIGKILL", "SIGSTOP", "SIGCONT"];
/** These ask a job to end, which it would not if its shell went on to the line's next command. */
const ENDING = ["SIGTERM", "SIGINT"];

/** Quoted text is an argument, and says nothing of the line's form. */
const withoutQuotes = (line: string) => line.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, "_");

/**
 * The processes that a signal to a shell line's job is for. Undefined if that is its main process alone: the shell has
 * replaced itself with the command, runs no command now, or has a trap of its own.
 */
export function shellRecipients(
  probe: Probe,
  job: { command: readonly string[]; process: Identity; members: () => ProcessEntry[] },
  signal: NodeJS.Signals,
): Identity[] | undefined {
  const line = withoutQuotes(job.command.at(-1) ?? "").trim();
  const isShell = (identity: Identity) => probe.describe(identity)?.command?.join(" ") === job.command.join(" ");
  if (/(^|[\s;&|({])trap\s/.test(line) || !isShell(job.process)) return undefined;

  const members = job.members();
  const commandsOf = (shell: Identity): Identity[] =>
    members
      .filter(({ parentPid }) => parentPid === shell.pid)
      .flatMap(({ identity }) => (isShell(identity) ? commandsOf(identity) : [identity]));
  const commands = commandsOf(job.process);
  if (commands.length === 0) return undefined;
  if (FOR_BOTH.includes(signal) || (ENDING.includes(signal) && /[;\n]|\|\|/.test(line)))
    return [job.process, ...commands];
  // In `server | tee log`, the later commands only carry the output of the first, and would die of a reload signal.
  const isPipeline = !/(?<![&<>|])&(?![&>])/.test(line);
  const startOf = (identity: Identity) => probe.describe(identity)?.startedAt ?? 0;
  return isPipeline ? commands.sort((a, b) => startOf(a) - startOf(b) || a.pid - b.pid).slice(0, 1) : commands;
}
