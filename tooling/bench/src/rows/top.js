import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { output } from "../command.js";
import { startFleet } from "../fleet.js";
import { cpuMs } from "../processes.js";
import { interleave, NODE, nodeFloor } from "../sampling.js";
import { CLI, openLifesign } from "../tools/lifesign.js";
import { timeInTerminal } from "../tools/terminals.js";
import { until } from "../waiting.js";

/** @import { Env, Row } from "../types.js" */

/** The share of a core that `top` and its children use in a tmux window of 120 by 40. @type {(env: Env, seconds: { settle: number, measure: number }) => Promise<number>} */
async function idlePercent(env, { settle, measure }) {
  /** @param {string[]} args */
  const tmux = (...args) => output(["tmux", "-S", join(env.HOME ?? "", "socket"), "-f", "/dev/null", ...args], env);
  await tmux("new", "-d", "-x", "120", "-y", "40", CLI, "top");
  await until("top to draw", async () => (await tmux("capture-pane", "-p")).includes("q quit"), 200);
  const pid = Number(await tmux("display-message", "-p", "#{pane_pid}"));
  await sleep(settle * 1000);
  const before = { at: performance.now(), used: cpuMs(pid) };
  await sleep(measure * 1000);
  const percent = (100 * (cpuMs(pid) - before.used)) / (performance.now() - before.at);
  await tmux("kill-server");
  return percent;
}

/** @type {Row} */
export async function top({ jobs, rounds, idleSeconds }) {
  const { env, cli } = (await startFleet(openLifesign(), jobs - 1)).tool;
  // The newest job leads the list, and the stand-in for a person waits for this word.
  await cli("run", "--name", "READY", "--", "sleep", "3600");
  const paint = await interleave(rounds.medium, {
    lifesign: () => timeInTerminal("paint", [CLI, "top"], env),
    ...nodeFloor(),
  });
  const idle = { lifesign: { samples: [await idlePercent(env, idleSeconds)] }, "1% of a core": { samples: [1] } };
  return [
    { work: `\`top\` until it shows ${jobs} jobs`, unit: "ms", series: paint, targets: { [NODE]: 8 } },
    {
      work: `Idle CPU of \`top\` over ${idleSeconds.measure} s, ${jobs} jobs`,
      unit: "% of a core",
      series: idle,
      targets: { "1% of a core": "ahead" },
    },
  ];
}
