import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import bare from "./bare.cjs";
import { output } from "./command.js";
import { time, timed } from "./sampling.js";

/** @import { Env } from "./types.js" */

const SCRIPT = fileURLToPath(new URL("bare.cjs", import.meta.url));
const fromStore = createRequire(createRequire(import.meta.url).resolve("@lifesign/store"));
fromStore("@lifesign/sqlite")(":memory:").close();
const ADDON = Object.keys(fromStore.cache).find((path) => /better-sqlite3.*\.node$/.test(path)) ?? "";

export const READS = "the bare reads";
export const START = "the bare start";

/** @type {(tool: { home: string, env: Env }) => { start(file: string): Promise<string> }} */
export const bareStarter = ({ home, env }) => ({ start: (file) => output(["node", SCRIPT, ADDON, home, file], env) });

/** @type {(tool: { home: string, env: Env }, jobs: number) => () => Promise<number>} */
export const bareList = ({ home, env }, jobs) =>
  timed(["node", SCRIPT, ADDON, home], env, (text) => Number(text) === jobs);

/** The same in this process, with the database open. @param {{ home: string }} tool */
export function bareOpenList({ home }) {
  const db = bare.open(ADDON, `${home}/lifesign.db`);
  return () => time(async () => bare.readJobs(db, home));
}
