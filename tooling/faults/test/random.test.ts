import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { needs, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const PROGRAM = fileURLToPath(new URL("../dist/random.js", import.meta.url));

test("a random run gives no false verdict", { timeout: 300_000 }, async (context) => {
  needs(context, "namespaces");
  const { env, folder } = new World();
  const args = [PROGRAM, "--jobs", "120", "--seed", "1", "--reuse-pids"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { ...env, TMPDIR: folder } });
  expect(stdout).toMatch(/Seed 1: \d+ jobs, \d+ verdicts, 0 failures/);
  for (const event of ["kill the daemon", "jobs through a queue", "restart policies"]) expect(stdout).toContain(event);
  for (const outcome of ["succeeded", "failed", "killed", "stopped", "timed-out", "not-started", "lost"]) {
    expect(stdout).toContain(`outcome ${outcome}`);
  }
});
