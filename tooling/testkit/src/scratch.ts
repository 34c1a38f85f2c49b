import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A new empty folder, removed when the current test ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** An environment that leads to nothing of the user's: no settings, sessions or credentials. */
export function cleanEnvironment(folder: string): Record<string, string> {
  // Finding agents looks at other processes, so a test turns it on only in a PID namespace of its own.
  const lifesign = { LIFESIGN_HOME: join(folder, "state"), LIFESIGN_FIND_AGENTS: "0" };
  return { PATH: process.env.PATH ?? "", HOME: folder, LANG: "C.UTF-8", ...lifesign };
}
