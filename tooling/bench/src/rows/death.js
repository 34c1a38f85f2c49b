import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../command.js";
import { Job } from "../job.js";
import { untilQuiet } from "../processes.js";
import { interleave, mapValues, time } from "../sampling.js";
import { startPeers } from "../tools/index.js";
import { CLI, openLifesign } from "../tools/lifesign.js";
import { until } from "../waiting.js";

/** @import { Row, Tool } from "../types.js" */

/**
 * `prepare` gets ready to hear of a job's end, and gives the function that waits for it.
 * @type {(tool: Tool, prepare: (id: string) => Promise<() => Promise<unknown>>) => () => Promise<number>}
 */
const fromKill = (tool, prepare) => async () => {
  const job = new Job();
  const id = await tool.start(job.file);
  const pid = await job.mark("pid");
  const noticed = await prepare(id);
  return time(() => {
    process.kill(pid, "SIGKILL");
    return noticed();
  });
};

/** @param {Tool} tool */
const byListing = (tool) =>
  fromKill(tool, async (id) => {
    // pueue starts jobs and notices their end in one loop. Killing a job as it starts would always cost a whole turn.
    await sleep(Math.random() * 300);
    return () => until("the list to show the end", async () => (await tool.report(id)).state === "ended", 0);
  });

/** @param {Tool} tool */
const byWait = (tool) =>
  fromKill(tool, async (id) => {
    const { pid, ended } = launch([CLI, "wait", id], tool.env);
    await untilQuiet(pid);
    return async () => {
      const { code } = await ended;
      if (code !== 137) throw new Error(`wait exited with ${code}`);
    };
  });

async function byEvent() {
  const tool = openLifesign();
  const daemon = await tool.startDaemon();
  const client = (await import("@lifesign/control")).localClient({ home: tool.home });
  const events = client.events({ after: 0 })[Symbol.asyncIterator]();
  /** @type {(id: string, type: string) => Promise<void>} */
  const hear = async (id, type) => {
    for (let next = await events.next(); !next.done; next = await events.next()) {
      if (next.value.sessionId === id && next.value.type === type) return;
    }
    throw new Error("the event stream ended");
  };
  return fromKill(tool, async (id) => {
    await hear(id, "created");
    await untilQuiet(daemon);
    return () => hear(id, "ended");
  });
}

/** @type {Row} */
export async function death({ rounds }) {
  const series = await interleave(rounds.medium, {
    wait: byWait(openLifesign()),
    event: await byEvent(),
    ...mapValues(await startPeers(), byListing),
  });
  const shared = { unit: "ms", series, targets: { pm2: 0.25 } };
  return [
    { ...shared, work: "A job's death to `wait` returning", subject: "wait", also: ["pueue", "task-spooler"] },
    { ...shared, work: "A job's death to an API event", subject: "event", targets: { pm2: 0.1 } },
  ];
}
