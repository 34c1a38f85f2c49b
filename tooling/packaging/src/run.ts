import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** What `npm run` says of its own run. The user's settings, such as the registry, stay. */
const SET_BY_NPM =
  /^(INIT_CWD|NODE_ENV|npm_(package_.*|lifecycle_.*|command|execpath|config_(.*prefix|user_agent|loglevel)))$/;

export const toolEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_NPM.test(name)));

export interface RunOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
}

/** npm can hang for good on a file request that Node never completes. No step takes this long otherwise. */
const HUNG_AFTER_MS = 300_000;

/** Runs a tool that must succeed, and gives its standard output. One that hangs gets a second try, and no other does. */
export async function run(program: string, args: string[], { cwd, env }: RunOptions): Promise<string> {
  const line = `${program} ${args.join(" ")}`;
  for (const timeout of [HUNG_AFTER_MS, undefined]) {
    const child = spawn(program, args, {
      cwd,
      env: { ...toolEnvironment(), ...env },
      stdio: ["ignore", "pipe", "pipe"],
      timeout,
      killSignal: "SIGKILL",
    });
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (child.exitCode === 0) return output;
    if (!child.killed) throw new Error(`${line} failed in ${cwd}:\n${output}${errors}`);
    console.warn(`${line} hung, and is run again.`);
  }
  throw new Error(`${line} was killed.`);
}
