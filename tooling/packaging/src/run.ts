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

/** Runs a tool that must succeed, and gives its standard output. */
export async function run(program: string, args: string[], { cwd, env }: RunOptions): Promise<string> {
  const child = spawn(program, args, { cwd, env: { ...toolEnvironment(), ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (child.exitCode === 0) return output;
  throw new Error(`${program} ${args.join(" ")} failed in ${cwd}:\n${output}${errors}`);
}
