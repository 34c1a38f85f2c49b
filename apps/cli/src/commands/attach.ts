import type { Monitor, Session } from "@lifesign/monitor";
import { loadConfig } from "@lifesign/settings";
import { tellNextAttempt } from "../attempts.js";
import { command, REF } from "../command.js";
import { EXIT, exitCodeOfSession, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { summary, title } from "../present/status.js";
import { isTerminal } from "../stdio.js";

const EXIT_CODES = `
Ctrl-\\ detaches, with exit code 0, and leaves the job running. \`detachKey\` under
[terminal] in config.toml sets another key. If the job ends, exits as \`wait\` does.`;

/** As a shell reports SIGHUP. */
export const HUNG_UP = 129;

export const attach = () =>
  command("attach", "connect this terminal to a job's terminal", ["attach debugger", "attach agent --read-only"])
    .argument(...REF)
    .option("--read-only", "watch, without typing or resizing")
    .addHelpText("after", EXIT_CODES)
    .action((ref: string, { readOnly }: { readOnly?: boolean }) =>
      withMonitor(async (monitor) => {
        const session = await monitor.get(ref, { toChange: !readOnly });
        await attachTo(monitor, session, { readOnly, detachKey: await prepareToAttach(monitor) });
      }),
    );

/** Refuses if this process cannot attach, and otherwise gives the detach key. */
export async function prepareToAttach({ home }: Monitor): Promise<string> {
  if (!isTerminal() || !process.stdin.isTTY)
    throw new UsageError("Attaching needs a terminal as both input and output. A script can use `peek` and `send`.");
  return (await loadConfig(home)).terminal.detachKey;
}

export function refuseOwnTerminal(session: Session): void {
  if (process.env.LIFESIGN_JOB === session.id)
    throw new UsageError(`This is the terminal of ${title(session)}, and attaching it to itself would never end.`);
}

export async function attachTo(
  monitor: Monitor,
  session: Session,
  options: { detachKey: string; readOnly?: boolean },
): Promise<void> {
  refuseOwnTerminal(session);
  if (session.state === "queued") tell(`${summary(session)} Attaching once it starts.`);
  const interrupted = await untilInterrupted(async (signal) => {
    const { end, session: after } = await monitor.attach(session.id, { ...options, signal });
    // Nobody is left to tell, and Node fails if it exits normally once its terminal is gone.
    if (end === "hung-up") process.exit(HUNG_UP);
    if (end === "closed" || (end === "aborted" && after.state === "ended")) return tellEnd(after);
    tell(`Detached from ${title(after)}. \`lifesign attach ${after.id}\` attaches again.`);
  });
  if (interrupted !== undefined) process.exitCode = interrupted;
}

function tellEnd(session: Session): void {
  process.exitCode = session.state === "ended" ? exitCodeOfSession(session) : EXIT.noResult;
  tell(session.state === "ended" ? summary(session) : `The job's terminal has closed. ${summary(session)}`);
  tellNextAttempt(session);
}
