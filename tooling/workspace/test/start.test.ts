import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cleanEnvironment, scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";

/** The real start script, in a workspace whose installer, builder and command only say that they ran. */
function checkout() {
  const root = scratchFolder();
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  };
  for (const name of ["start.js", "setup.js", "prepare.js"])
    cpSync(new URL(`../${name}`, import.meta.url), join(root, "tooling/workspace", name));
  write("package.json", readFileSync(new URL("../../../package.json", import.meta.url)));
  write("pnpm-lock.yaml", "1");
  write("packages/a/index.ts", "");
  write(
    "apps/cli/main.js",
    "console.log(JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd(), env: process.env })); process.exitCode = 3;",
  );
  write("packages/sqlite-legacy/node_modules/better-sqlite3/build/Release/better_sqlite3.node", "");
  write("bin/npx", "#!/bin/sh\necho noise; mkdir -p node_modules");
  write("bin/turbo", "#!/bin/sh\nmkdir -p apps/cli/dist; cp apps/cli/main.js apps/cli/dist/lifesign.js");
  const env = {
    ...cleanEnvironment(root),
    PATH: `${root}/bin:${process.env.PATH}`,
    npm_config_update_notifier: "false",
  };
  const start = () => spawnSync(process.execPath, ["tooling/workspace/start.js"], { cwd: root, env, encoding: "utf8" });
  return { root, env, write, start, steps: () => start().stderr.match(/installing|building/g) ?? [] };
}

test("a start repeats only the steps that are out of date", () => {
  const { root, write, steps } = checkout();
  expect(steps()).toEqual(["installing", "building"]);
  write("packages/a/test/a.test.ts", "");
  expect(steps()).toEqual([]);
  write("packages/a/new.ts", "");
  expect(steps()).toEqual(["building"]);
  rmSync(join(root, "apps/cli/dist"), { recursive: true });
  expect(steps()).toEqual(["building"]);
  write("pnpm-lock.yaml", "2");
  expect(steps()).toEqual(["installing", "building"]);
});

test("a start builds without type declarations, and takes a build that has them", () => {
  const { root, env, write, steps } = checkout();
  write(
    "bin/turbo",
    '#!/bin/sh\nmkdir -p apps/cli/dist; touch apps/cli/dist/lifesign.js; echo "[$LIFESIGN_SKIP_TYPES]" >> builds',
  );
  steps();
  spawnSync(process.execPath, ["tooling/workspace/setup.js"], { cwd: root, env });
  steps();
  expect(readFileSync(join(root, "builds"), "utf8")).toBe("[1]\n[]\n");
});

test("a step that fails shows its output, runs nothing, and is tried again", () => {
  const { write, start, steps } = checkout();
  write("bin/turbo", "#!/bin/sh\necho syntax error; exit 2");
  expect(start()).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("syntax error") });
  expect(steps()).toEqual(["building"]);
});

test("npm start passes on the caller's arguments, folder and environment, and the command's exit code", () => {
  const { root, env } = checkout();
  const cwd = join(root, "packages");
  const given = { ...env, npm_config_fund: "false" };
  const result = spawnSync("npm", ["start", "--silent", "--", "run", "--", "a b; $c"], {
    cwd,
    env: given,
    encoding: "utf8",
  });
  const seen = JSON.parse(result.stdout);
  expect(seen).toMatchObject({ args: ["run", "--", "a b; $c"], cwd, env: { ...given, PWD: cwd } });
  expect(
    Object.keys(seen.env).filter((name) => /^(npm_(package|lifecycle)|INIT_CWD|NODE$)|prefix$/.test(name)),
  ).toEqual([]);
  expect(result.status).toBe(3);
});
