import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, scratchFolder, startProcess } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { isLocked, takeLock } from "../src/index.js";

test("a lock is held by a paused process, and released by its death", async () => {
  const path = join(scratchFolder(), "new", "lock");
  expect([isLocked(path), existsSync(path)]).toEqual([false, false]);
  const script = `import { takeLock } from "${new URL("../dist/index.js", import.meta.url)}";
    const lock = takeLock(process.argv[1]); console.log("held"); setInterval(() => lock.isCurrent(), 1000);`;
  const holder = startProcess(process.execPath, ["--input-type=module", "-e", script, path], { stdio: "pipe" });
  await once(holder.stdout, "data");
  holder.kill("SIGSTOP");
  expect([isLocked(path), takeLock(path)]).toEqual([true, undefined]);

  await killProcess(holder.pid);
  expect(isLocked(path)).toBe(false);
  const lock = takeLock(path);
  expect(isLocked(path)).toBe(true);
  lock.release();
  expect(isLocked(path)).toBe(false);
});

test("rubbish in the file does not stop a taker, and a holder can tell that the file was deleted", () => {
  const path = join(scratchFolder(), "lock");
  writeFileSync(path, "rubbish".repeat(200));
  expect(isLocked(path)).toBe(false);
  const lock = takeLock(path);
  expect([isLocked(path), lock.isCurrent()]).toEqual([true, true]);
  rmSync(path);
  expect(lock.isCurrent()).toBe(false);
  lock.release();
});
