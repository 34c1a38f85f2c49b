import type { Monitor } from "@lifesign/monitor";
import { type EndCause, followProject, type Plan, planDown, planUp, runUntilEnd } from "@lifesign/project";
import { EXIT, exitCodeOfSession } from "../exit.js";
import { withMonitor } from "../open.js";
import { jsonText, printLines, tell } from "../output.js";
import { usesColour } from "../present/text.js";
import { whenOutputBreaks } from "../stdio.js";
import type { ProjectFlags } from "./flags.js";
import { outputPrinter } from "./output.js";
import { withProgress } from "./progress.js";
import { readChosenProject } from "./read.js";
import { conclude, tellFailure } from "./report.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** npm passes on a Ctrl-C that the terminal has already delivered, which is no second request. */
const SAME_REQUEST_MS = 500;
/** How long the last output may take to be printed. */
const DRAIN_MS = 3_000;

function tellCause(cause: EndCause): void {
  if (cause.type === "aborted") tell("Stopping the services. Ctrl-C again kills them.");
  else if (cause.type === "ended") tell(`${cause.service} has ended, so the other services stop.`);
  else if (cause.result.failure) tellFailure(cause.result.service, cause.result.failure);
}

function exitCodeOf(cause: EndCause): number {
  if (cause.type === "aborted") return EXIT.done;
  if (cause.type === "not-started") {
    const { session, failure } = cause.result;
    if (failure?.code === "CANNOT_TELL") return EXIT.cannotTell;
    return (session?.state === "ended" && exitCodeOfSession(session)) || EXIT.failed;
  }
  // A requested stop is no failure.
  return cause.session && cause.session.outcome !== "stopped" ? exitCodeOfSession(cause.session) : EXIT.done;
}

/** The orderly stop that is under way reports each result. */
async function killServices(monitor: Monitor, plan: Plan): Promise<void> {
  const { changes } = await planDown(monitor, plan.file);
  const own = changes.filter((change) => plan.changes.some(({ service }) => service === change.service));
  await Promise.allSettled(own.map(({ sessionId }) => monitor.stop(sessionId ?? "", { graceMs: 0 })));
}

/** `up --foreground`: the services live as long as this command does. */
export async function upInForeground(named: string[], flags: ProjectFlags): Promise<void> {
  const { json } = flags;
  // A container's first process gets no signal for which it has no handler.
  let onSignal: () => void = () => process.exit(EXIT.done);
  for (const name of STOP_SIGNALS) process.on(name, () => onSignal());
  const project = await readChosenProject(flags);
  if (!json) tell(`Using ${project.file}.`);
  await withMonitor(async (monitor) => {
    const plan = await planUp(monitor, project, { services: named });
    const stop = new AbortController();
    let firstSignalAt: number | undefined;
    let killed: Promise<unknown> | undefined;
    onSignal = () => {
      firstSignalAt ??= performance.now();
      stop.abort();
      if (performance.now() - firstSignalAt > SAME_REQUEST_MS)
        killed ??= Promise.allSettled([killServices(monitor, plan)]);
    };
    // With the terminal or the reader gone, the services must still be stopped before this process exits.
    const following = new AbortController();
    whenOutputBreaks(() => {
      following.abort();
      stop.abort();
    });

    const running = withProgress((onProgress) =>
      runUntilEnd(monitor, plan, { project, onProgress, onEnd: tellCause, signal: stop.signal }),
    );
    const services = plan.changes.filter(({ action }) => action !== "stop").map(({ service }) => service);
    const options = { services, colour: !json && usesColour(), during: running, signal: following.signal };
    const followed = followProject(monitor, plan.file, outputPrinter(services, json), options).finally(() =>
      stop.abort(),
    );
    const drained = running.finally(() => setTimeout(() => following.abort(), DRAIN_MS).unref());
    await Promise.allSettled([followed, drained]);
    await killed;

    const { cause, stops } = await running;
    await followed;
    const stopCode = conclude(stops);
    process.exitCode = exitCodeOf(cause) || stopCode;
    if (json) await printLines([jsonText({ type: "report", ...stops, cause })]);
  });
}
