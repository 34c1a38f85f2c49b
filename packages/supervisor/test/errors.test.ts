import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openSupervisor } from "../src/index.js";
import { Rig } from "./rig.js";

const failureOf = (promise) => promise.catch((error) => error);

test("a failed start gives its step and errno as data", async (context) => {
  const rig = new Rig(context);
  expect(await failureOf(rig.start(["no-such-program"]))).toMatchObject({
    message: "Cannot start no-such-program: no such file or directory (ENOENT).",
    detail: "cannot start no-such-program: no such file or directory (ENOENT)",
    startError: { step: "exec", code: "ENOENT" },
  });
  const { startError } = await failureOf(rig.start(["true"], { cwd: rig.path("nowhere") }));
  expect(startError).toEqual({ step: "cwd", code: "ENOENT" });
});

test("an error's detail has no lead-in, advice or full stop", async (context) => {
  const rig = new Rig(context);
  writeFileSync(rig.path("file"), "");
  const blocked = openSupervisor({ directory: rig.path("file", "jobs") });
  const detail = `cannot record the job in ${rig.path("file", "jobs")}: not a directory (ENOTDIR)`;
  expect(await failureOf(blocked.start({ command: ["true"] }))).toMatchObject({
    message: `Nothing was started: ${detail}.`,
    detail,
  });
  expect(await failureOf(rig.supervisor.wait("0123456789ab", { timeout: 1 }))).toMatchObject({
    message: 'wait has no option "timeout". It takes signal.',
    detail: 'wait has no option "timeout"',
  });
});
