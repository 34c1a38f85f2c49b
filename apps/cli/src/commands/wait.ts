import { command, jsonOption, REF } from "../command.js";
import { exitCodeOfSession } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { duration } from "../parse.js";
import { summary } from "../present/status.js";

const EXIT_CODES = `
Exits with the job's code, or 128+n if signal n ended it; with 124 if the wait
timed out; and with 125 if no result was observed or the wait itself failed.`;

export const wait = () =>
  command("wait", "wait until a session ends, and exit with its result", [
    "wait tests && echo passed",
    "wait tests --timeout 5m",
  ])
    .argument(...REF)
    .option("--timeout <duration>", "give up after this long, leaving it running", duration)
    .addOption(jsonOption())
    .addHelpText("after", EXIT_CODES)
    .action((ref: string, { timeout, json }: { timeout?: number; json?: boolean }) =>
      withMonitor(async (monitor) => {
        let session = await monitor.wait(ref, { timeoutMs: 0 });
        if (session.state === "unknown" && timeout === undefined) tell(`${summary(session)} Waiting for proof.`);
        if (session.state !== "ended") session = await monitor.wait(session.id, { timeoutMs: timeout });
        process.exitCode = exitCodeOfSession(session);
        if (json) await printJson(session);
        else tell(session.state === "ended" ? summary(session) : `The wait timed out. ${summary(session)}`);
      }),
    );
