import { lstatSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, inject, test } from "vitest";
import { copyCheckout } from "../src/checkout.js";
import { User } from "../src/user.js";

const repository = join(inject("scratch"), "repository");
const url = `git+${pathToFileURL(repository)}`;

beforeAll(() => copyCheckout(repository));

test("npm installs the command from a git URL into a project", async () => {
  const user = new User();
  writeFileSync(join(user.folder, "package.json"), "{}");
  await user.install("npm", ["install", url]);
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  await user.expectAllToWork();
});

test("npm installs the command from a git URL globally, and again over itself while a job runs", async () => {
  const user = new User();
  const prefix = join(user.folder, "global");
  const install = () => user.install("npm", ["install", "--global", "--prefix", prefix, url]);
  await install();
  expect(lstatSync(join(prefix, "lib/node_modules/lifesign-workspace")).isDirectory()).toBe(true);
  user.command = join(prefix, "bin", "lifesign");
  const id = await user.run("sleep 900");
  await install();
  await user.ok("stop", id);
  await user.expectAllToWork();
});

test("from a git URL with install scripts off, the command says what is missing, and a hook stays silent", async () => {
  const user = new User();
  writeFileSync(join(user.folder, "package.json"), "{}");
  await user.install("npm", ["install", "--ignore-scripts", url]);
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  expect(await user.cli(["ls"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/scripts are off/),
  });
  expect(await user.cli(["hook", "claude"], { input: "{}" })).toMatchObject({ code: 0, stdout: "", stderr: "" });
});
