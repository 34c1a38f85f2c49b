import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { accessTo, makePrivateFolder, NO_DESKTOP, notificationCommand } from "../../src/index.js";

test("a new folder is private, and one that exists is left as it is", () => {
  const folder = join(scratchFolder(), "new", "состояние");
  expect(accessTo(folder)).toBeUndefined();
  expect(makePrivateFolder(folder)).toBe(true);
  writeFileSync(join(folder, "token"), "");
  expect(accessTo(folder)).toEqual({ ownedByUser: true, isPrivate: true });
  expect(makePrivateFolder(folder)).toBe(false);
  expect(existsSync(join(folder, "token"))).toBe(true);
});

test("a folder that all users can read is not private", () => {
  expect(accessTo(process.env.ProgramData).isPrivate).toBe(false);
});

test("a notification is cut to what Windows shows, and its program ends by itself", () => {
  const [program, ...args] = notificationCommand(`${"a".repeat(61)}😀😀`, "b".repeat(300));
  expect(args).toEqual(["notify", `${"a".repeat(61)}…`, `${"b".repeat(254)}…`]);
  expect([0, NO_DESKTOP]).toContain(spawnSync(program, args, { stdio: "ignore" }).status);
});
