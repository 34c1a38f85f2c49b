import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { output } from "../command.js";
import { nameOf, watchForProcesses } from "../processes.js";
import { cleanHome, plainLog } from "./home.js";

/** @import { Tool } from "../types.js" */

/** @returns {Tool} */
export function openTaskSpooler() {
  const { home, env: clean } = cleanHome();
  const logFolder = join(home, "logs");
  const env = { ...clean, TS_SOCKET: join(home, "socket"), TMPDIR: logFolder };
  mkdirSync(logFolder);
  /** @param {string[]} args */
  const tsp = (...args) => output(["tsp", ...args], env);
  /** @param {string} file */
  const start = (file) => tsp("-L", basename(file), file);
  return {
    env,
    start,
    logFolder,
    list: ["tsp", "-l"],
    async startDaemon() {
      const appeared = watchForProcesses();
      await tsp("-S", "2000");
      return appeared().find((pid) => nameOf(pid) === "tsp") ?? Number.NaN;
    },
    async startMany(file, count) {
      for (let started = 0; started < count; started++) await start(file);
    },
    stop: (id) => tsp("-k", id),
    async report(id) {
      const rows = (await tsp("-l")).split("\n").map((line) => line.split(/\s+/));
      const [, words, , level] = rows.find(([first]) => first === id) ?? [];
      if (!words) return { state: "absent", words: "" };
      if (words !== "finished") return { state: words === "running" ? "running" : "other", words };
      // Its list shows -1 for any job that did not exit by itself.
      if (level === "-1") return { state: "ended", words: "finished, level -1", killed: true };
      return { state: "ended", words, exitCode: Number(level) };
    },
    log: async (id) => plainLog(await tsp("-o", id)),
  };
}
