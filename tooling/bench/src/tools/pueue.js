import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { launch, output } from "../command.js";
import { until } from "../waiting.js";
import { cleanHome, plainLog } from "./home.js";

/** @import { Report, Tool } from "../types.js" */
/** @typedef {Record<string, { result?: string | { Failed?: number } }>} Status */

/** @type {(status: Status) => Report} */
function toReport(status) {
  const [words = ""] = Object.keys(status);
  const result = status.Done?.result;
  if (!result) return { state: words === "Running" ? "running" : words === "Paused" ? "paused" : "other", words };
  if (typeof result !== "string") return { state: "ended", words: Object.keys(result).join(), exitCode: result.Failed };
  return { state: "ended", words: result, killed: result === "Killed", exitCode: result === "Success" ? 0 : null };
}

/** @returns {Tool} */
export function openPueue() {
  const { home, env: clean } = cleanHome();
  const env = { ...clean, PUEUE_CONFIG_PATH: join(home, "pueue.yml") };
  writeFileSync(env.PUEUE_CONFIG_PATH, JSON.stringify({ shared: { pueue_directory: home, runtime_directory: home } }));
  /** @param {string[]} args */
  const pueue = (...args) => output(["pueue", ...args], env);
  /** @param {string} file */
  const start = (file) => pueue("add", "--print-task-id", "--label", basename(file), `exec '${file}'`);
  return {
    env,
    start,
    list: ["pueue", "status", "--json"],
    logFolder: join(home, "task_logs"),
    async startDaemon() {
      const daemon = spawn("pueued", { env, stdio: "ignore", detached: true });
      await once(daemon, "spawn");
      await until("pueued to serve", async () => {
        if (daemon.exitCode !== null) throw new Error(`pueued exited with ${daemon.exitCode}`);
        return (await launch(["pueue", "parallel", "0"], env).ended).code === 0;
      });
      return daemon.pid ?? Number.NaN;
    },
    async startMany(file, count) {
      for (let started = 0; started < count; started++) await start(file);
    },
    stop: (id) => pueue("kill", id),
    async report(id) {
      const task = JSON.parse(await pueue("status", "--json")).tasks[id];
      return task ? toReport(task.status) : { state: "absent", words: "" };
    },
    log: async (id) => plainLog(join(home, "task_logs", `${id}.log`)),
  };
}
