// Turns one of pm2's apps into a service.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { adviceOnPm2Key } from "../pm2-keys.js";
import { serviceSchema, VARIABLE_NAME } from "../read/schema.js";
import type { Value } from "./draft.js";
import { commandOf, portablePath, wordsOf } from "./pm2-command.js";

export type App = Record<string, unknown> & { script: string };

interface Context {
  /** The folder of the new file. */
  folder: string;
  /** The variables that pm2's file read from its environment. */
  variables: Record<string, string>;
  omit(key: string, reason: string): void;
}

/** Each of these is carried over below, or else reported there. */
const CONVERTED = [
  "name",
  "script",
  "args",
  "interpreter",
  "node_args",
  "cwd",
  "env",
  "port",
  "autorestart",
  "stop_exit_codes",
  "max_restarts",
  "restart_delay",
  "exp_backoff_restart_delay",
  "max_memory_restart",
  "kill_timeout",
  "treekill",
  "watch",
  "ignore_watch",
  "cron_restart",
  "instances",
  "exec_mode",
];
const NO_EQUIVALENT = "lifesign has no such setting.";
/** A shorter value turns up in other text by chance. */
const LEAST_SECRET_LENGTH = 8;

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function variablesOf({ env = {}, port }: App, { variables, omit }: Context): Record<string, string> {
  if (!isTable(env)) omit("env", "It is not a table of variables.");
  const converted: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...(isTable(env) && env), ...(Boolean(port) && { PORT: port }) })) {
    const text = typeof value === "object" ? JSON.stringify(value) : String(value);
    if (!VARIABLE_NAME.test(name)) omit(`env.${name}`, "It is not the name of a variable.");
    // What the file only passed on from its environment may be a secret, and stays there.
    else if (variables[name] === text && /^\w+$/.test(name)) converted[name] = `\${${name}}`;
    else {
      converted[name] = text.replaceAll("${", () => "$${");
      if (Object.values(variables).some((read) => read.length >= LEAST_SECRET_LENGTH && text.includes(read)))
        omit(`env.${name}`, "Its value was made from your environment, and is now fixed. Check it before you commit.");
    }
  }
  return converted;
}

/** pm2 counts 0 and "max" as one for each CPU, and a negative number as so many fewer. */
function instanceCount(instances: unknown = 1): number {
  const count = instances === "max" ? 0 : Number(instances);
  return count > 0 ? count : Math.max(1, availableParallelism() + count);
}

/** The app's settings, with pm2's defaults where lifesign's differ. */
export function settingsOf(app: App, context: Context): Record<string, Value> {
  const { folder, omit } = context;
  const settings: Record<string, Value> = {};
  const leaveOut = (key: string) => omit(key, adviceOnPm2Key(key) ?? NO_EQUIVALENT);
  const carry = (key: string, setting: keyof typeof serviceSchema.shape, value: unknown) => {
    const problem = serviceSchema.shape[setting].safeParse(value).error?.issues[0]?.message;
    if (problem === undefined) settings[setting] = value as Value;
    else omit(key, `As ${setting}, it ${problem}.`);
  };

  const cwd = portablePath(String(app.cwd ?? "."), folder);
  settings.command = commandOf(app.script, app, resolve(folder, cwd));
  if (cwd !== ".") carry("cwd", "cwd", cwd);
  if (String(app.interpreter).startsWith("node@")) omit("interpreter", "It runs with the node on your PATH.");
  if (app.script.includes(" ") && app.args) omit("args", "pm2 ignores them too, as the script is a shell line.");

  const restarts = app.autorestart !== false && app.max_restarts !== 0;
  if (restarts) {
    const stopCodes = [app.stop_exit_codes ?? []].flat().map(Number);
    settings.restart = stopCodes.includes(0) ? "on-failure" : "always";
    if (stopCodes.some((code) => code !== 0)) leaveOut("stop_exit_codes");
    carry("max_restarts", "maxRestarts", Number(app.max_restarts ?? 16));
    // pm2 restarts at once by default, and this is the shortest delay.
    carry("restart_delay", "restartDelay", `${app.exp_backoff_restart_delay || app.restart_delay || 1}ms`);
  }
  if (app.max_memory_restart) carry("max_memory_restart", "maxMemory", `${app.max_memory_restart}`.replace(/B?$/, "B"));
  settings.stopSignal = "INT";
  if (app.treekill === false) settings.stopScope = "main";
  carry("kill_timeout", "grace", `${app.kill_timeout || 1600}ms`);

  if (app.cron_restart && !restarts && !app.watch) carry("cron_restart", "cron", app.cron_restart);
  else if (app.cron_restart) leaveOut("cron_restart");
  if (app.watch) {
    const watched =
      app.watch === true ? [] : wordsOf(app.watch).map((path) => portablePath(path, resolve(folder, cwd)));
    carry("watch", "watch", watched.length > 0 ? watched : ["**"]);
    const ignored = typeof app.ignore_watch === "string" ? wordsOf(app.ignore_watch) : app.ignore_watch;
    if (ignored && settings.watch) carry("ignore_watch", "ignore", ignored);
  }

  const env = variablesOf(app, context);
  const instances = instanceCount(app.instances);
  if (instances !== 1) {
    carry("instances", "instances", instances);
    // pm2 also chooses cluster mode by itself for several instances of a Node script.
    if (!String(app.exec_mode).startsWith("fork")) leaveOut("exec_mode");
    if (settings.instances && /^\d+$/.test(env.PORT ?? "")) {
      carry("env.PORT", "port", Number(env.PORT));
      delete env.PORT;
    }
  }
  if (Object.keys(env).length > 0) settings.env = env;

  for (const key of Object.keys(app)) if (!CONVERTED.includes(key)) leaveOut(key);
  return settings;
}
