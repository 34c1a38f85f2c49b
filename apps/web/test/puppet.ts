import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

/** A job that runs each line of shell that the test gives it. */
export async function startPuppet(world: World, name: string, ...flags: string[]) {
  const fifo = join(world.folder, `${name}.fifo`);
  execFileSync("mkfifo", [fifo]);
  const strings = openSync(fifo, constants.O_RDWR);
  onTestFinished(() => closeSync(strings));
  const id = await world.run(`while read -r line; do eval "$line"; done < ${name}.fifo`, "--name", name, ...flags);
  return { id, run: (line: string) => void writeSync(strings, `${line}\n`) };
}
