import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { output } from "../command.js";
import { cleanHome, plainLog } from "./home.js";

/** @import { Tool } from "../types.js" */
/** @typedef {{ name: string, pm2_env: { status: string, exit_code?: number, pm_out_log_path: string } }} App */

/** @returns {Tool} */
export function openPm2() {
  const { home, env: clean } = cleanHome();
  const env = { ...clean, PM2_HOME: home, PM2_DISABLE_VERSION_CHECK: "true" };
  // Without this file, its first command prints a banner and checks for updates.
  writeFileSync(join(home, "touch"), "");
  /** @param {string[]} args */
  const pm2 = (...args) => output(["pm2", ...args], env);
  /** @param {string} id */
  const find = async (id) => /** @type {App[]} */ (JSON.parse(await pm2("jlist"))).find(({ name }) => name === id);
  return {
    env,
    list: ["pm2", "jlist"],
    logFolder: join(home, "logs"),
    async startDaemon() {
      await pm2("ping");
      return Number(readFileSync(join(home, "pm2.pid"), "utf8"));
    },
    async start(file) {
      await pm2("start", file, "--name", basename(file), "--interpreter", "none", "--no-autorestart");
      return basename(file);
    },
    async startMany(script, count) {
      const app = { script, interpreter: "none", autorestart: false };
      const apps = Array.from({ length: count }, (_, index) => ({ ...app, name: `copy-${index}` }));
      writeFileSync(join(home, "apps.json"), JSON.stringify({ apps }));
      await pm2("start", join(home, "apps.json"));
    },
    stop: (id) => pm2("stop", id),
    async report(id) {
      const app = await find(id);
      if (!app) return { state: "absent", words: "" };
      const { status, exit_code: exitCode } = app.pm2_env;
      if (status === "stopped" || status === "errored") return { state: "ended", words: status, exitCode };
      return { state: status === "online" ? "running" : "other", words: status };
    },
    log: async (id) => plainLog((await find(id))?.pm2_env.pm_out_log_path ?? ""),
  };
}
