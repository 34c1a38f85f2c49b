import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { copyCheckout, manifestIn, PACKAGES, PNPM, ROOT } from "../src/checkout.js";
import { startRegistry } from "../src/registry.js";
import { run } from "../src/run.js";
import { User } from "../src/user.js";

const cwd = join(inject("scratch"), "release");
const before = manifestIn(join(ROOT, "apps/cli")).version;
let registry;
let after;

// The registry gets the checkout's tarballs as the old version, and a real release as the new one.
beforeAll(async () => {
  await copyCheckout(cwd);
  writeFileSync(join(cwd, ".changeset/trial.md"), '---\n"@lifesign/probe": patch\n---\n\nTry a release.\n');
  const env = inject("installing");
  await run(PNPM, ["install", "--frozen-lockfile", "--prefer-offline"], { cwd, env });
  await run("npm", ["run", "release:version"], { cwd, env });
  // `release:publish` is `setup` and then `changeset publish`. This build leaves out the types, which take minutes.
  await run("npm", ["start", "--", "--version"], { cwd, env });
  after = manifestIn(join(cwd, "apps/cli")).version;

  registry = await startRegistry(join(inject("scratch"), "registry"));
  try {
    for (const tarball of Object.values(inject("tarballs")))
      await run("npm", ["publish", tarball], { cwd: inject("scratch"), env: registry.env });
    await run("npm", ["run", "changeset", "publish"], { cwd, env: { ...env, ...registry.env } });
  } catch (error) {
    await registry.close();
    throw error;
  }
  return () => registry.close();
});

test("a release gives every package one new version, a changelog and a tag, and publishes it", async () => {
  expect(after).not.toBe(before);
  const tags = (await run("git", ["tag"], { cwd })).trim().split("\n");
  expect(tags.sort()).toEqual(PACKAGES.map(({ name }) => `${name}@${after}`).sort());
  for (const { name, folder } of PACKAGES) {
    expect(readFileSync(join(cwd, relative(ROOT, folder), "CHANGELOG.md"), "utf8")).toContain(`## ${after}`);
    const published = await (await fetch(registry.env.npm_config_registry + name)).json();
    expect(published["dist-tags"].latest).toBe(after);
    expect(JSON.stringify(published.versions[after].dependencies ?? {})).not.toContain("workspace:");
  }
  // The commit that raises the version must pass CI too.
  await run("npm", ["run", "lint"], { cwd });
});

async function npmInstall(user, prefix, version) {
  await user.install("npm", ["install", "--global", "--prefix", prefix, `lifesign@${version}`], { env: registry.env });
  user.command = join(prefix, "bin", "lifesign");
}

/** Each installs a version in the place of the last. */
const INSTALLERS = {
  npm: (user, version) => npmInstall(user, join(user.folder, "global"), version),

  async pnpm(user, version) {
    const home = join(user.folder, "pnpm");
    const env = { ...registry.env, PNPM_HOME: home, PATH: `${home}:${process.env.PATH}` };
    const builds = ["--allow-build=better-sqlite3", "--allow-build=@lifesign/supervisor"];
    await user.install(PNPM, ["add", "-g", ...builds, "--config.modules-cache-max-age=0", `lifesign@${version}`], {
      env,
    });
    user.command = join(home, "lifesign");
    const kept = readdirSync(join(home, "global/5/.pnpm")).filter((name) => name.startsWith("lifesign@"));
    expect(kept).toEqual([`lifesign@${version}`]);
  },

  // As with nvm: each Node has a folder, with its own global packages, and the old one is deleted.
  async "a version manager"(user, version) {
    const prefix = join(user.folder, "nodes", version);
    rmSync(join(prefix, ".."), { recursive: true, force: true });
    await npmInstall(user, prefix, version);
    copyFileSync(process.execPath, join(prefix, "bin", "node"));
    user.env.PATH = `${join(prefix, "bin")}:${process.env.PATH}`;
    // Some builds of Node keep their libraries beside them.
    user.env.LD_LIBRARY_PATH = join(process.execPath, "../../lib");
    user.agentPath = join(prefix, "bin");
  },
};

test.for(Object.keys(INSTALLERS))("jobs, the daemon and hooks survive an upgrade by %s", async (installer) => {
  const user = new User();
  await INSTALLERS[installer](user, before);
  const settings = () =>
    [".claude/settings.json", ".codex/hooks.json"].map((file) => readFileSync(join(user.folder, file), "utf8"));
  for (const agent of ["claude", "codex"]) await user.ok("setup", agent);
  const approved = settings();
  const script = "echo before; until [ -e go ]; do sleep 0.1; done; echo after; exit 7";
  const jobs = [await user.run(script)];
  user.env.LIFESIGN_KEEPER = "portable";
  jobs.push(await user.run(script));
  delete user.env.LIFESIGN_KEEPER;
  const server = await user.run("sleep 900");
  await user.run(script, "--queue", "builds");
  const queued = await user.run("exit 5", "--queue", "builds");
  const daemon = await user.json("daemon", "status");

  await INSTALLERS[installer](user, after);

  // Before any command of the new version has run.
  await user.fireHook("conversation-1", user.agentPath);
  await user.reaches("conversation-1", { activity: "done" });
  await user.fireHook("conversation-2");
  await user.reaches("conversation-2", { activity: "done" });
  expect((await user.ok("--version")).trim()).toBe(after);
  for (const agent of ["claude", "codex"]) await user.ok("setup", agent);
  expect(settings()).toEqual(approved);

  writeFileSync(join(user.folder, "go"), "");
  for (const id of jobs) {
    expect((await user.cli(["wait", id])).code).toBe(7);
    expect(await user.ok("logs", id)).toBe("before\nafter\n");
  }
  expect(await user.json("daemon", "status")).toMatchObject({ state: "running", pid: daemon.pid, version: before });
  await user.ok("daemon", "start");
  expect(await user.json("daemon", "status")).toMatchObject({ state: "running", url: daemon.url, version: after });
  await user.expectDashboard();
  await user.reaches(queued, { exitCode: 5 });
  await user.ok("stop", server);
  await user.reaches(server, { outcome: "stopped" });
  await user.expectAllToWork();
});
