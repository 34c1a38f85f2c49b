import type { Condition, Session, WaitResult } from "@lifesign/monitor";
import { InvalidArgumentError } from "commander";
import { tellNextAttempt } from "../attempts.js";
import { command, jsonOption, queueOption, REF } from "../command.js";
import { EXIT, exitCodeOfSession, UsageError } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { duration, pattern } from "../parse.js";
import { summary, title } from "../present/status.js";
import { waitForQueue } from "../queue-wait.js";

interface Flags {
  for?: Condition;
  any?: boolean;
  queue?: string;
  timeout?: number;
  json?: boolean;
}

const EXIT_CODES = `
Exits with the job's code, or 128+n if signal n ended it; with 124 if the wait
timed out; and with 125 if no result was observed or the wait itself failed.
A job that timed out or was cut short gives 1 in place of 0.
Of several jobs, the first that did not exit with 0 counts. With --for, 0 means
that the condition was met, and a job that ends first never gives 0.
With --for done, a turn that failed gives 1.
With --queue, the code is that of the queue's first open failure, or else 0.`;

function condition(text: string): Condition {
  if (text.startsWith("log:")) return { log: pattern(text.slice("log:".length)) };
  if (text === "end" || text === "ready" || text === "waiting" || text === "done") return text;
  throw new InvalidArgumentError("Choose from end, ready, log:PATTERN, waiting and done.");
}

export const wait = () =>
  command("wait", "wait until sessions end or meet a condition, and exit with the result", [
    "wait tests && echo passed",
    "wait lint tests --any --timeout 5m",
    "wait web --for 'log:listening on'",
    "wait --queue builds || lifesign restart --failed --queue builds",
  ])
    .argument("[ref...]", REF[1])
    .addOption(queueOption("in place of refs: until this queue is empty, with its totals").conflicts(["for", "any"]))
    .option("--for <condition>", "end (the default), ready, log:PATTERN, or an agent's waiting or done", condition)
    .option("--any", "one of them is enough")
    .option("--timeout <duration>", "give up after this long, leaving them running", duration)
    .addOption(jsonOption())
    .addHelpText("after", EXIT_CODES)
    .action((refs: string[], { for: until = "end", any, queue, timeout, json }: Flags) =>
      withMonitor(async (monitor) => {
        if ((refs.length === 0) === (queue === undefined))
          throw new UsageError("Name the sessions to wait for, or give --queue alone.");
        if (queue !== undefined) return waitForQueue(monitor, queue, { timeoutMs: timeout, json });
        const ids: string[] = [];
        for (const ref of refs) {
          const session = await monitor.get(ref);
          if (session.state === "unknown" && timeout === undefined) tell(`${summary(session)} Waiting for proof.`);
          else if (session.state === "queued") tell(summary(session));
          ids.push(session.id);
        }
        const result = await monitor.waitFor(ids, { until, any, timeoutMs: timeout });
        process.exitCode = exitCodeOf(result, until);
        if (json) return printJson(refs.length === 1 ? result.sessions[0] : result);
        tell(...messagesOf(result, until));
        for (const session of deciding(result)) tellNextAttempt(session);
      }),
    );

const deciding = ({ sessions, decidedBy }: WaitResult) => sessions.filter(({ id }) => (decidedBy ?? id) === id);

const failedItsTurn = ({ activity, turnOutcome }: Session, until: Condition) =>
  until === "done" && activity === "done" && turnOutcome === "failed";

function exitCodeOf(result: WaitResult, until: Condition): number {
  if (result.verdict === "timed-out") return EXIT.waitTimedOut;
  if (until !== "end" && result.verdict === "met") return EXIT.done;
  if (deciding(result).some((session) => failedItsTurn(session, until))) return EXIT.failed;
  return deciding(result).map(exitCodeOfSession).find(Boolean) ?? (until === "end" ? EXIT.done : EXIT.noResult);
}

function messagesOf(result: WaitResult, until: Condition): string[] {
  return deciding(result).map((session) => {
    if (result.verdict === "timed-out" && session.state !== "ended")
      return `The wait timed out. ${summary(session)}${until === "ready" && session.healthReason ? ` ${session.healthReason}` : ""}`;
    if (until === "end" || result.verdict === "timed-out") return summary(session);
    if (failedItsTurn(session, until))
      return `${title(session)}: its turn failed. ${session.lastMessage ?? session.reason}`;
    if (result.verdict === "failed") return `It ended first. ${summary(session)}`;
    return `${title(session)}: ${typeof until === "string" ? until : `printed a line that matches ${until.log}`}.`;
  });
}
