// The made-up user whose state folder is filled. All of this is for use within the namespaces of make-state.js.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "../installed.js";
import { USER } from "./places.js";

export const HOME = `${USER}/state`;
export const SHOP = `${USER}/shop`;
export const env = { PATH: `${USER}/bin:/usr/bin:/bin`, HOME: USER, LIFESIGN_HOME: HOME, LIFESIGN_FIND_AGENTS: "0" };
export const options = { cwd: SHOP, env };

export function install() {
  for (const folder of [`${USER}/bin`, `${SHOP}/.git`, HOME]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${USER}/bin/lifesign`, `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, { mode: 0o700 });
  symlinkSync("/bin/sh", `${USER}/bin/claude`);
}

/** @param {string[]} args */
export const lifesign = (...args) =>
  execFileSync("lifesign", args, { ...options, encoding: "utf8", stdio: "pipe" }).trim();
/** For commands that exit with a job's code. @param {string[]} args */
export const mayFail = (...args) => spawnSync("lifesign", args, options);
/** @param {string} name @param {string} line @param {string[]} flags */
export const run = (name, line, ...flags) => lifesign("run", "--name", name, ...flags, "--shell", "--", line);
/** @param {string} ref */
export const show = (ref) => JSON.parse(lifesign("show", ref, "--json"));

/** make-state.js bounds a hang. @param {() => unknown} holds */
export async function until(holds) {
  while (!(await holds())) await sleep(50);
}
