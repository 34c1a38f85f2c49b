import type { Monitor, SessionEvent } from "@lifesign/monitor";
import { command } from "../command.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { jsonText, printLines, tell } from "../output.js";
import { wholeNumber } from "../parse.js";

const BATCH = 1_000;

const print = (batch: SessionEvent[]) => printLines(batch.map((event) => jsonText(event)));

async function printHistory(monitor: Monitor, from = 0): Promise<void> {
  // Looking is what puts a change into the history.
  tell(...(await monitor.list({ states: ["running"] })).warnings);
  for (let after: number | undefined = from; after !== undefined; ) {
    const batch = monitor.events({ after, limit: BATCH });
    await print(batch);
    after = batch.at(BATCH - 1)?.cursor;
  }
}

async function follow(monitor: Monitor, from: number | undefined, signal: AbortSignal): Promise<void> {
  const after = from ?? monitor.latestCursor();
  const watch = await monitor.watch({ signal });
  let following = true;
  const tellProblems = async () => {
    for (let told: readonly string[] = []; following && !signal.aborted; await watch.changed()) {
      tell(...watch.problems.filter((problem) => !told.includes(problem)));
      told = watch.problems;
    }
  };
  void tellProblems();
  try {
    for await (const batch of watch.events({ after })) await print(batch);
  } finally {
    following = false;
  }
}

export const events = () =>
  command("events", "print the history of changes as JSON lines; needs no daemon", [
    "events",
    "events --follow",
    "events --follow --after 120",
  ])
    .option("-f, --follow", "print each change from now on, as it happens")
    .option("--after <cursor>", "start after the event with this cursor", wholeNumber)
    .option("--json", "print JSON, as it does anyway")
    .action((flags: { follow?: boolean; after?: number }) =>
      withMonitor(async (monitor) => {
        if (!flags.follow) return printHistory(monitor, flags.after);
        process.exitCode = await untilInterrupted((signal) => follow(monitor, flags.after, signal));
      }),
    );
