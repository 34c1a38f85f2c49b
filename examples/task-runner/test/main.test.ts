import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { isAlive, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../main.js", import.meta.url));

function run(lines, variables = {}) {
  const { folder, env } = new World(variables);
  return spawnSync(process.execPath, [MAIN, ...lines], { cwd: folder, env, encoding: "utf8" });
}

test("each task gets its own result, and a failure its last output", () => {
  expect(run(["echo fine", "echo broken; exit 3", "kill -KILL $$"])).toMatchObject({
    status: 1,
    stdout:
      "ok   echo fine\nFAIL echo broken; exit 3: It exited with code 3.\n  broken\nFAIL kill -KILL $$: It was ended by SIGKILL, which lifesign did not send.\n",
  });
  expect(run(["true"]).status).toBe(0);
});

test("a task that runs too long is stopped", () => {
  expect(run(["sleep 60"], { TIMEOUT_MS: "100" })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAIL sleep 60: It was stopped at its timeout/),
  });
});

test("Ctrl-C leaves no task running", async () => {
  const world = new World();
  const child = spawn(process.execPath, [MAIN, "echo $$ > pid; exec sleep 60"], { cwd: world.folder, env: world.env });
  const pid = await world.pidIn("pid");
  child.kill("SIGINT");
  await Promise.all([text(child.stdout), once(child, "close")]);
  expect([child.exitCode, isAlive(pid)]).toEqual([1, false]);
});
