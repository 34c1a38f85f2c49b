import { run } from "../command.js";
import { Job } from "../job.js";
import { cpuMs, untilQuiet } from "../processes.js";
import { interleave, time } from "../sampling.js";
import { cleanHome } from "../tools/home.js";
import { isInstalled } from "../tools/index.js";
import { CLI, openLifesign } from "../tools/lifesign.js";
import { openPueue } from "../tools/pueue.js";
import { until } from "../waiting.js";

/** @import { Row, Series } from "../types.js" */

const LIMIT = 4;
const count = (/** @type {number} */ number) => number.toLocaleString("en");
const items = (/** @type {number} */ length) => Array.from({ length }, (_, index) => String(index));

/** The daemon's CPU time for each of `starts` starts, each from a queue that is about this long. @type {(length: number, starts: number, rounds: number) => Promise<Series>} */
async function cpuForEachStart(length, starts, rounds) {
  const tool = openLifesign();
  const daemon = await tool.startDaemon();
  const monitor = await tool.open();
  const add = (/** @type {number} */ jobs) =>
    monitor.runEach(items(jobs), { queue: "q", command: ["true", "{}"], env: tool.env });
  let cursor = 0;
  const endedSince = () => {
    const events = monitor.events({ after: cursor, limit: 100_000 });
    cursor = events.at(-1)?.cursor ?? cursor;
    return events.filter(({ type }) => type === "ended").length;
  };
  await monitor.setQueue("q", { limit: LIMIT, paused: true });
  const { sample } = await interleave(rounds, {
    async sample() {
      const [{ queued } = { queued: 0 }] = await monitor.queues();
      await add(length - queued);
      await untilQuiet(daemon);
      endedSince();
      const before = cpuMs(daemon, { children: false });
      await monitor.setQueue("q", { paused: false });
      let ended = 0;
      const hasEnough = () => {
        ended += endedSince();
        return ended >= starts;
      };
      await until(`${starts} jobs to end`, hasEnough, 10);
      const used = cpuMs(daemon, { children: false }) - before;
      await monitor.setQueue("q", { paused: true });
      return used / ended;
    },
  });
  monitor.close();
  await tool.cli("daemon", "stop");
  return /** @type {Series} */ (sample);
}

/** @type {Row} */
export async function backlog({ backlogs: [short = 0, ...longer], rounds }) {
  const base = `${short} jobs`;
  const series = { [base]: await cpuForEachStart(short, short, rounds.costly) };
  for (const length of longer) series[length] = await cpuForEachStart(length, short, rounds.costly);
  return longer.map((length) => ({
    work: `The daemon's CPU for each start, behind ${count(length)} jobs`,
    unit: "ms",
    series,
    subject: String(length),
    targets: { [base]: 1.5 },
  }));
}

/** @param {number} length */
const submitChain = (length) => async () => {
  const tool = openLifesign();
  await untilQuiet(await tool.startDaemon());
  const monitor = await tool.open();
  let last = await monitor.run({ command: [new Job().file], env: tool.env });
  const ms = await time(async () => {
    for (let link = 0; link < length; link++)
      last = await monitor.run({ command: ["true"], env: tool.env, after: [last.id] });
  });
  if (last.state !== "queued") throw new Error(`the chain's last job is ${last.state}`);
  monitor.close();
  await tool.cli("daemon", "stop");
  return ms;
};

/** @type {Row} */
export async function chain({ chainLength, rounds }) {
  const base = `one of ${chainLength / 10}`;
  const contestants = { lifesign: submitChain(chainLength), [base]: submitChain(chainLength / 10) };
  const series = await interleave(rounds.costly, contestants);
  return [{ work: `Submitting an \`--after\` chain of ${chainLength}`, unit: "ms", series, targets: { [base]: 11 } }];
}

/** @param {number} tasks */
async function throughLifesign(tasks) {
  const tool = openLifesign();
  await untilQuiet(await tool.startDaemon());
  await tool.cli("queue", "q", "--limit", String(LIMIT));
  const ms = await time(async () => {
    await run([CLI, "run", "--queue", "q", "--each", "-", "--", "sleep", "{}"], tool.env, "0.1\n".repeat(tasks));
    await tool.cli("wait", "--queue", "q");
  });
  const { succeeded } = (await (await tool.open()).queues())[0] ?? {};
  if (succeeded !== tasks) throw new Error(`${succeeded} of ${tasks} tasks succeeded`);
  await tool.cli("daemon", "stop");
  return ms;
}

/** @param {number} tasks */
async function throughPueue(tasks) {
  const { env, startDaemon } = openPueue();
  await startDaemon();
  await run(["pueue", "parallel", String(LIMIT)], env);
  return time(async () => {
    for (let task = 0; task < tasks; task++) await run(["pueue", "add", "sleep 0.1"], env);
    await run(["pueue", "wait", "--quiet"], env);
  });
}

const XARGS = `\`xargs -P${LIMIT}\``;

/** One sample each, with no warm-up, since each takes long enough to even out. @type {Row} */
export async function batch({ tasks }) {
  const xargs = await run(["xargs", "-n1", `-P${LIMIT}`, "sleep"], cleanHome().env, "0.1\n".repeat(tasks));
  const series = {
    [XARGS]: { samples: [xargs.ms] },
    lifesign: { samples: [await throughLifesign(tasks)] },
    ...(isInstalled("pueue") && { pueue: { samples: [await throughPueue(tasks)] } }),
  };
  const work = `${count(tasks)} tasks of 100 ms through a queue of limit ${LIMIT}`;
  return [{ work, unit: "ms", series, targets: { [XARGS]: 1.2, pueue: "ahead" } }];
}
