import { join } from "node:path";
import { startFleet } from "../fleet.js";
import { Job } from "../job.js";
import { interleave, timed } from "../sampling.js";
import { CLI, openRoomyLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

const JOBS = 5;
const DAY_MS = 86_400_000;

/** Times `ls` over copies of a real ended job, whose ends are spread evenly from 29 days ago to `newestDays` ago. */
async function listingWith(/** @type {number} */ count, newestDays = 0) {
  const { tool } = await startFleet(openRoomyLifesign(), JOBS);
  const model = await tool.start(new Job("true").file);
  await tool.cli("wait", model);
  const store = (await import("@lifesign/store")).openStore(join(tool.home, "lifesign.db"));
  const record = store.sessions.get(model);
  if (!record?.ending) throw new Error("the job to copy has not ended");
  const { id: _, revision: __, ending, ...fields } = record;
  const [oldest, stepMs] = [Date.now() - 29 * DAY_MS, ((29 - newestDays) * DAY_MS) / count];
  store.transaction(() => {
    for (let index = 0; index < count; index++) {
      const at = Math.round(oldest + index * stepMs);
      const times = { createdAt: at - 1000, startedAt: at - 1000, ending: { ...ending, endedAt: at, noticedAt: at } };
      store.sessions.create({ ...fields, ...times });
    }
  });
  store.close();
  await tool.cli("rm", model);
  return timed([CLI, "ls"], tool.env, (text) => text.split("running").length > JOBS);
}

/** @type {Row} */
export async function history({ endedSessions, rounds }) {
  const series = await interleave(rounds.cheap, {
    "with none": await listingWith(0),
    spread: await listingWith(endedSessions),
    old: await listingWith(endedSessions, 2),
  });
  const work = `\`ls\` with ${endedSessions.toLocaleString("en")} ended sessions`;
  const shared = { unit: "ms", series, targets: { "with none": 1.2 } };
  return [
    { ...shared, work: `${work}, up to today`, subject: "spread" },
    { ...shared, work: `${work}, none recent`, subject: "old" },
  ];
}
