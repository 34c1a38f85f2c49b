import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { until } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

/** Gives a process that holds the database's write lock, until it is killed or `ms` have passed. */
export async function lockStore(world, ms = 600_000) {
  const script = `const db = new (require(process.argv[1]))(process.argv[2]).exec("BEGIN IMMEDIATE");
    require("fs").writeFileSync("locked", ""); setTimeout(() => db.close(), ${ms})`;
  const sqlite = createRequire(new URL("../../store/", import.meta.url)).resolve("@lifesign/sqlite");
  const locker = spawn(process.execPath, ["-e", script, sqlite, join(world.home, "lifesign.db")], {
    cwd: world.folder,
  });
  onTestFinished(() => void locker.kill());
  await until("the lock", () => existsSync(join(world.folder, "locked")));
  return locker;
}
