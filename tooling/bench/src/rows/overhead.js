import { setTimeout as sleep } from "node:timers/promises";
import { startFleet, startPeerFleets } from "../fleet.js";
import { cpuMs, pssMiB, untilQuiet } from "../processes.js";
import { interleave, mapValues } from "../sampling.js";
import { openLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

const also = ["pueue", "task-spooler"];

/** @type {Row} */
export async function memory({ jobs, rounds, idleSeconds }) {
  const ours = await startFleet(openLifesign(), jobs);
  const fleets = { lifesign: ours, ...(await startPeerFleets(jobs)) };
  const weigh = () => {
    const contestants = mapValues(fleets, (fleet) => async () => pssMiB(fleet.pids));
    return interleave(rounds.costly, contestants, { jitterMs: 300 });
  };
  // The daemon comes second, because it takes over a share of the Node pages that pm2 is charged for.
  await sleep(idleSeconds.settle * 1000);
  const alone = await weigh();
  const daemon = await ours.tool.startDaemon();
  ours.pids.push(daemon);
  await sleep(idleSeconds.settle * 1000);
  await untilQuiet(daemon);
  return [
    { work: `Memory for ${jobs} jobs, no daemon`, unit: "MiB", series: alone, targets: { pm2: 0.5 }, also },
    { work: `Memory for ${jobs} jobs and the daemon`, unit: "MiB", series: await weigh(), targets: { pm2: null } },
  ];
}

/** @type {Row} */
export async function idle({ jobs, idleSeconds }) {
  const ours = await startFleet(openLifesign(), jobs);
  ours.pids.push(await ours.tool.startDaemon());
  const fleets = { lifesign: ours, ...(await startPeerFleets(jobs)) };
  await sleep(idleSeconds.settle * 1000);
  /** @param {number[]} pids */
  const read = (pids) => ({ at: performance.now(), used: pids.reduce((sum, pid) => sum + cpuMs(pid), 0) });
  const starts = mapValues(fleets, ({ pids }) => ({ pids, ...read(pids) }));
  // One long interval: the median of short ones would hide work that comes in bursts.
  await sleep(idleSeconds.measure * 1000);
  const series = mapValues(starts, (before) => {
    const { at, used } = read(before.pids);
    return { samples: [(100 * (used - before.used)) / (at - before.at)] };
  });
  const work = `Idle CPU over ${idleSeconds.measure} s, ${jobs} jobs and the daemon`;
  return [{ work, unit: "% of a core", series, targets: { pm2: 1 }, also }];
}
