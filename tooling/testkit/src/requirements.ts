import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

const succeeds = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

function whyUnmet(requirement: string): string | undefined {
  switch (requirement) {
    case "linux":
      return process.platform === "linux" ? undefined : "needs Linux";
    case "root":
      return process.getuid?.() === 0 ? undefined : "needs root";
    case "namespaces":
      return succeeds("unshare", "-pfm", "--mount-proc", "true") ? undefined : "needs root, to make namespaces";
    default:
      return succeeds("sh", "-c", 'command -v "$0"', requirement) ? undefined : `needs the program ${requirement}`;
  }
}

/** Skips the test, with the reason, unless each holds: "linux", "root", "namespaces" or the name of a program. */
export function needs(context: Pick<TestContext, "skip">, ...requirements: string[]): void {
  for (const requirement of requirements) {
    const reason = whyUnmet(requirement);
    if (reason) context.skip(reason);
  }
}
