import { bareStarter, START } from "../bare-work.js";
import { Job } from "../job.js";
import { kill } from "../processes.js";
import { interleave, mapValues, NODE, nodeFloor, time } from "../sampling.js";
import { startPeers } from "../tools/index.js";
import { openLifesign } from "../tools/lifesign.js";

/** @import { Row, Tool } from "../types.js" */

/** @param {Pick<Tool, "start">} tool */
const untilRunning = (tool) => async () => {
  const job = new Job();
  const running = job.mark("pid");
  const [ms] = await Promise.all([time(() => running), tool.start(job.file)]);
  await kill(await running);
  return ms;
};

/** @param {Tool} tool */
const untilReturned = (tool) => async () => {
  const job = new Job();
  const ms = await time(() => tool.start(job.file));
  await kill(await job.mark("pid"));
  return ms;
};

const RETURNED = "lifesign, until the command returns";

/** @type {Row} */
export async function start({ rounds }) {
  const tools = { lifesign: openLifesign(), [START]: bareStarter(openLifesign()), ...(await startPeers()) };
  const contestants = { ...nodeFloor(), ...mapValues(tools, untilRunning), [RETURNED]: untilReturned(tools.lifesign) };
  const series = await interleave(rounds.medium * 2 - 1, contestants, { jitterMs: 300 });
  const targets = /** @type {const} */ ({ [NODE]: 1.8, pm2: "ahead", pueue: "ahead" });
  return [{ work: "`run`, until the job runs", unit: "ms", series, targets, also: [START, "task-spooler", RETURNED] }];
}
