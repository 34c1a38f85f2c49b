import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, inject, test } from "vitest";
import { copyCheckout, ROOT } from "../src/checkout.js";
import { toolbox } from "../src/toolbox.js";
import { User } from "../src/user.js";

const repository = join(inject("scratch"), "repository");
const url = `git+${pathToFileURL(repository)}`;
const README_LINE = /npm install -g [^`\n]*git\+file:[^`\n]*/.exec(readFileSync(join(ROOT, "README.md"), "utf8"))[0];

beforeAll(() => copyCheckout(repository));

/** git and `cc` come from this machine. */
const userWith = (tools) => new User({ PATH: `${tools}:${process.env.PATH}` });

test("the README's line installs the command by npm 10, and by npm 12 on Node 24 over that while a job runs", async () => {
  const user = userWith(toolbox(10, process.execPath));
  const prefix = join(user.folder, "global");
  const install = () =>
    user.install("sh", ["-c", README_LINE], { cwd: repository, env: { npm_config_prefix: prefix } });
  await install();
  expect(lstatSync(join(prefix, "lib/node_modules/lifesign-workspace")).isDirectory()).toBe(true);
  user.command = join(prefix, "bin", "lifesign");
  await user.expectAllToWork();

  const id = await user.run("sleep 900");
  user.env.PATH = `${toolbox(12)}:${process.env.PATH}`;
  await install();
  await user.ok("stop", id);
  await user.expectAllToWork();
});

test("npm 12 installs the command from a git URL into a project", async () => {
  const user = userWith(toolbox(12));
  writeFileSync(join(user.folder, "package.json"), "{}");
  await expect(user.install("npm", ["install", url])).rejects.toThrow("EALLOWGIT");
  await user.install("npm", ["install", "--allow-git=all", url]);
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  await user.expectAllToWork();
});

test("from a git URL with install scripts off, the command says what is missing, and a hook stays silent", async () => {
  const user = userWith(toolbox(12));
  writeFileSync(join(user.folder, "package.json"), "{}");
  await user.install("npm", ["install", "--allow-git=all", "--ignore-scripts", url]);
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  expect(await user.cli(["ls"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/scripts are off/),
  });
  expect(await user.cli(["hook", "claude"], { input: "{}" })).toMatchObject({ code: 0, stdout: "", stderr: "" });
});
