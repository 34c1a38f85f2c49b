import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { scratchFolder, until } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchFiles } from "../src/policies/files/file-watcher.js";

test("a save between the first look at a file and the start of its watch is not lost", async () => {
  const cwd = scratchFolder();
  const file = join(cwd, "word");
  const changedAt = () => Math.floor(fs.statSync(file).ctimeMs);
  fs.writeFileSync(file, "old");
  const createdAt = changedAt();
  const { watch } = fs;
  const spy = vi.spyOn(fs, "watch").mockImplementation((path, ...rest) => {
    while (path === file && changedAt() === createdAt) fs.writeFileSync(file, "new");
    return watch(path, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });

  const changes = [];
  const events = { onChange: (change) => changes.push(change), onProblem: expect.unreachable, onStale: vi.fn() };
  onTestFinished(watchFiles({ cwd, watch: ["word"], ignore: [] }, join(cwd, "state"), events));
  await until("the file to be reported", () => changes.length > 0);
  expect(changedAt()).toBeGreaterThan(createdAt);
  expect(changes[0]).toEqual({ path: "word", at: changedAt() });
});
