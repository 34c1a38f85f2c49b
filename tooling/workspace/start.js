import { delimiter, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { cli, prepare } from "./prepare.js";

/** Other npm_config_ variables, such as the registry, are the caller's own settings. */
const SET_BY_NPM =
  /^(INIT_CWD|COLOR|NODE|npm_(package_.*|lifecycle_.*|command|(node_)?execpath|config_((local_|global_)?prefix|user_agent|node_gyp|npm_version|loglevel)))$/;

prepare({ types: false });

// A job gets its caller's folder and environment, so undo what `npm start` did to both.
const { env } = process;
if (env.npm_lifecycle_event === "start" && env.INIT_CWD) {
  process.chdir(env.INIT_CWD);
  env.PWD = env.INIT_CWD;
  const path = (env.PATH ?? "").split(delimiter);
  env.PATH = path.slice(path.findIndex((folder) => folder.endsWith(`${sep}node-gyp-bin`)) + 1).join(delimiter);
  for (const name of Object.keys(env)) if (SET_BY_NPM.test(name)) delete env[name];
}

await import(pathToFileURL(cli).href);
