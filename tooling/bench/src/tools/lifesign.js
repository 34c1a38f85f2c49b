import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { output } from "../command.js";
import { cleanHome } from "./home.js";

/** @import { Monitor, Session } from "@lifesign/monitor" */
/** @import { Report, Tool } from "../types.js" */

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const CLI = join(ROOT, "apps", "cli", "dist", "lifesign.js");

/** @type {(session: Session) => Report} */
function toReport({ state, outcome, exitCode, droppedBytes }) {
  return {
    state: state === "running" || state === "paused" || state === "ended" ? state : "other",
    words: outcome ?? state,
    exitCode,
    killed: outcome === "killed",
    droppedBytes,
  };
}

/**
 * @param {{ keeper?: "portable", flags?: string[] }} options `flags` go to `run`.
 * @returns {Tool & { home: string, cli(...args: string[]): Promise<string>, open(options?: { listsOften?: boolean }): Promise<Monitor> }}
 */
export function openLifesign({ keeper, flags = [] } = {}) {
  const clean = cleanHome();
  const home = join(clean.home, "lifesign");
  const env = { ...clean.env, LIFESIGN_HOME: home, ...(keeper && { LIFESIGN_KEEPER: keeper }) };
  mkdirSync(home, { mode: 0o700 });
  /** @param {string[]} args */
  const cli = (...args) => output([CLI, ...args], env);
  // Loaded on demand, to keep small the process that times commands.
  const open = async (options = {}) => (await import("@lifesign/monitor")).openMonitor({ home, keeper, ...options });
  return {
    home,
    env,
    cli,
    open,
    list: [CLI, "ls", "--json"],
    logFolder: join(home, "jobs"),
    async startDaemon() {
      await cli("daemon", "start");
      return JSON.parse(await cli("daemon", "status", "--json")).pid;
    },
    start: (file) => cli("run", ...flags, "--", file),
    async startMany(file, count) {
      const monitor = await open();
      for (let started = 0; started < count; started++) await monitor.run({ command: [file], env });
      // A connection left open would spare each command the setting up of SQLite's log.
      monitor.close();
    },
    stop: (id) => cli("stop", id),
    async report(id) {
      /** @type {Session[]} */
      const sessions = JSON.parse(await cli("ls", "--json")).sessions;
      const session = sessions.find((each) => each.id === id);
      return session ? toReport(session) : { state: "absent", words: "" };
    },
    async log(id) {
      const monitor = await open();
      const log = await monitor.log(id);
      return {
        print: [CLI, "logs", id, "--raw"],
        size: () => log.stats().writtenBytes,
        async discard() {
          await monitor.wait(id);
          await monitor.remove(id);
          monitor.close();
        },
      };
    },
  };
}

/** With room for the rows whose logs or history pass the default limits. @param {{ keeper?: "portable" }} options */
export function openRoomyLifesign(options = {}) {
  const tool = openLifesign({ ...options, flags: ["--max-log", "4GB"] });
  writeFileSync(join(tool.home, "config.toml"), '[retention]\nmaxCount = 1000000\nmaxSize = "16GB"\n', { mode: 0o600 });
  return tool;
}
