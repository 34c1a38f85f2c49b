import { bareList, bareOpenList, READS } from "../bare-work.js";
import { startFleet, startPeerFleets } from "../fleet.js";
import { pssMiB } from "../processes.js";
import { interleave, mapValues, NODE, nodeFloor, time } from "../sampling.js";
import { openLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

/** @type {Row} */
export async function list({ jobs, rounds }) {
  const fleets = { lifesign: await startFleet(openLifesign(), jobs), ...(await startPeerFleets(jobs)) };
  const series = await interleave(rounds.medium, {
    ...nodeFloor(),
    [READS]: bareList(fleets.lifesign.tool, jobs),
    ...mapValues(fleets, (fleet) => fleet.list),
  });
  const targets = { [NODE]: 2.3, pm2: null };
  return [
    { work: `\`ls --json\`, ${jobs} live jobs`, unit: "ms", series, targets, also: [READS, "pueue", "task-spooler"] },
  ];
}

/** @type {Row} */
export async function api({ jobs, rounds }) {
  const { tool } = await startFleet(openLifesign(), jobs);
  const peers = await startPeerFleets(jobs, "pueue");
  await tool.startDaemon();
  const client = (await import("@lifesign/control")).localClient({ home: tool.home });
  const monitor = await tool.open({ listsOften: true });
  /** @param {() => Promise<{ sessions: { state: string }[] }>} ask */
  const listing = (ask) => () =>
    time(async () => {
      const running = (await ask()).sessions.filter(({ state }) => state === "running").length;
      if (running !== jobs) throw new Error(`listed ${running} running jobs of ${jobs}`);
    });
  const series = await interleave(rounds.cheap, {
    api: listing(() => client.list({ limit: jobs })),
    monitor: listing(() => monitor.list()),
    [READS]: bareOpenList(tool),
    ...mapValues(peers, (fleet) => fleet.list),
  });
  const shared = /** @type {const} */ ({ unit: "ms", series, targets: { pueue: "ahead" } });
  return [
    { ...shared, work: `The list of ${jobs} from the API`, subject: "api" },
    { ...shared, work: `The list of ${jobs} from an open monitor`, subject: "monitor", also: [READS] },
  ];
}

/** @type {Row} */
export async function scale({ jobs, manyJobs, rounds }) {
  // A warm-up, so that the smaller fleet does not pay for loading the monitor.
  await startFleet(openLifesign(), 3);
  // A shared page is split among all of its users, so each fleet is weighed before the next one starts.
  const few = await startFleet(openLifesign(), jobs);
  const fewMiB = pssMiB(few.pids);
  const many = await startFleet(openLifesign(), manyJobs);
  const manyMiB = pssMiB(many.pids);
  const [base, live] = [`${jobs} jobs`, `${manyJobs.toLocaleString("en")} live jobs`];
  /** @type {(ours: number, theirs: number) => Record<string, { samples: number[] }>} */
  const once = (ours, theirs) => ({ lifesign: { samples: [ours] }, [base]: { samples: [theirs] } });
  const series = await interleave(rounds.medium, { lifesign: many.list, [base]: few.list });
  const targets = { [base]: 11 };
  return [
    { work: `\`ls --json\`, ${live}`, unit: "ms", series, targets },
    { work: `Starting ${live} from a monitor`, unit: "ms", series: once(many.startMs, few.startMs), targets },
    { work: `Memory for ${live}`, unit: "MiB", series: once(manyMiB, fewMiB), targets },
  ];
}
