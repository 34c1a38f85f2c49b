import { spawn } from "node:child_process";
import { once } from "node:events";
import { nodeFlagsForFetch } from "@lifesign/internal/address-space";
import { EXIT } from "./exit.js";

/** Runs this command line again if Node lacks a flag that `fetch` needs here. Gives its exit code, or undefined. */
export async function rerunForFetch(): Promise<number | undefined> {
  const missing = nodeFlagsForFetch().filter((flag) => !process.execArgv.includes(flag));
  if (missing.length === 0) return undefined;
  const child = spawn(process.execPath, [...missing, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: "inherit",
  });
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(name, () => child.kill(name));
  await once(child, "exit");
  return child.exitCode ?? EXIT.failed;
}
