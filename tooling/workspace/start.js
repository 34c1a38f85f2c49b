import { delimiter, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { cli, prepare } from "./prepare.js";

prepare();

// A job gets its caller's folder and environment, so undo what `npm start` did to both.
const { env } = process;
if (env.npm_lifecycle_event === "start" && env.INIT_CWD) {
  process.chdir(env.INIT_CWD);
  env.PWD = env.INIT_CWD;
  const path = (env.PATH ?? "").split(delimiter);
  env.PATH = path.slice(path.findIndex((folder) => folder.endsWith(`${sep}node-gyp-bin`)) + 1).join(delimiter);
  for (const name of Object.keys(env)) if (/^(npm_|INIT_CWD$)/.test(name)) delete env[name];
}

await import(pathToFileURL(cli).href);
