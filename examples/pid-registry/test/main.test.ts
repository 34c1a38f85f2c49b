import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { startProcess, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../main.js", import.meta.url));

test("a process is running while it lives, then lost, and cannot be added again", async () => {
  const { folder, env } = new World();
  const run = (...args) => spawnSync(process.execPath, [MAIN, ...args], { cwd: folder, env, encoding: "utf8" });
  const child = startProcess("sleep", ["60"]);
  expect(run("nap", String(child.pid))).toMatchObject({ status: 0, stdout: expect.stringMatching(/^nap: running\. /) });

  child.kill("SIGKILL");
  await once(child, "exit");
  const { stdout } = run();
  expect(stdout).toMatch(/^nap: lost\. .*nobody saw how it ended\.\n$/);
  expect(run("again", String(child.pid))).toMatchObject({ status: 1, stdout, stderr: expect.stringContaining("gone") });
});
