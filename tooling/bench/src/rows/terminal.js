import { setTimeout as sleep } from "node:timers/promises";
import { Job } from "../job.js";
import { parentOf, pssMiB, wakeUps } from "../processes.js";
import { interleave, mapValues, NODE, nodeFloor, timed } from "../sampling.js";
import { writeText } from "../text.js";
import { CLI, openLifesign } from "../tools/lifesign.js";
import { installedViewers, TERMINAL_FLAGS, timeInTerminal } from "../tools/terminals.js";
import { until } from "../waiting.js";

/** @import { Row } from "../types.js" */

/** Each sample has a job and a viewer of its own. @type {(mode: "echo" | "flood", script: string) => Record<string, () => Promise<number>>} */
const contestants = (mode, script) =>
  mapValues(installedViewers(), (open) => async () => {
    const { command, env, discard } = await open(new Job(script).file);
    return timeInTerminal(mode, command, env).finally(discard);
  });

/** @type {Row} */
export async function echo({ rounds }) {
  const series = await interleave(rounds.medium, contestants("echo", "stty -icanon -echo; echo READY; exec cat"));
  return [{ work: "A key's echo while attached", unit: "ms", series, targets: { tmux: 1, dtach: null } }];
}

/** @type {Row} */
export async function flood({ megabytes: { terminal }, rounds }) {
  const script = `echo READY; read go; cat '${writeText(terminal)}'; echo FINISHED; exec sleep 3600`;
  const series = await interleave(rounds.costly, contestants("flood", script));
  return [
    { work: `${terminal} MB through an attached terminal`, unit: "ms", series, targets: { tmux: 1, dtach: null } },
  ];
}

/** @type {Row} */
export async function screen({ megabytes: { terminal }, rounds }) {
  const { env, start, cli } = openLifesign({ flags: TERMINAL_FLAGS });
  /** @param {string} script */
  const resting = async (script) => {
    const id = await start(new Job(`${script}\nprintf '\\nREADY\\n'; exec sleep 3600`).file);
    await until("a job to print all", async () => (await cli("peek", id)).includes("READY"), 500);
    return id;
  };
  const empty = await resting(":");
  const full = {
    lines: await resting(`cat '${writeText(terminal)}'`),
    "one progress bar": await resting(`echo Copying; tr '\\n' '\\r' < '${writeText(terminal)}'`),
  };
  /** @type {Record<string, (id: string) => Promise<number>>} */
  const commands = {
    attach: (id) => timeInTerminal("paint", [CLI, "attach", id], env),
    peek: (id) => timed([CLI, "peek", id], env, (text) => text.includes("READY"))(),
  };
  const lines = [];
  for (const [name, time] of Object.entries(commands)) {
    for (const [content, id] of Object.entries(full)) {
      const series = await interleave(rounds.medium, {
        lifesign: async () => (await time(id)) - (await time(empty)),
        "with an empty log, in all": () => time(empty),
        ...nodeFloor(),
      });
      const work = `What a full log of ${content} adds to \`${name}\``;
      lines.push({ work, unit: "ms", series, targets: { [NODE]: 3 }, also: ["with an empty log, in all"] });
    }
  }
  return lines;
}

/** @type {Row} */
export async function idleTerminal({ jobs, idleSeconds }) {
  const { open, env } = openLifesign();
  const monitor = await open();
  /** @param {boolean} tty */
  const startKeepers = async (tty) => {
    const keepers = [];
    while (keepers.length < jobs) {
      const { pid } = await monitor.run({ command: ["sh", "-c", "echo READY; exec sleep 3600"], env, tty });
      keepers.push(parentOf(pid ?? 0));
    }
    return keepers;
  };
  const keepers = { lifesign: await startKeepers(true), "plain jobs": await startKeepers(false) };
  monitor.close();
  await sleep(idleSeconds.settle * 1000);
  const before = mapValues(keepers, wakeUps);
  await sleep(idleSeconds.measure * 1000);
  const woken = { samples: [wakeUps(keepers.lifesign) - (before.lifesign ?? 0)] };
  const memory = mapValues(keepers, (pids) => ({ samples: [pssMiB(pids)] }));
  return [
    { work: `Memory for ${jobs} idle terminal jobs`, unit: "MiB", series: memory, targets: { "plain jobs": 2 } },
    {
      work: `Their keepers' wake-ups in ${idleSeconds.measure} s`,
      unit: "wake-ups",
      series: { lifesign: woken, "one a job": { samples: [jobs] } },
      targets: { "one a job": 0 },
    },
  ];
}
