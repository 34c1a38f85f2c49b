import { hash } from "node:crypto";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { TARGETS } from "@lifesign/native/targets.js";
import { scratchFolder } from "@lifesign/testkit";
import { needsLegacySqlite } from "@lifesign/workspace/prepare.js";
import { beforeAll, expect, inject, test } from "vitest";
import { copyCheckout, manifestIn, PACKAGES, PNPM, ROOT, WITH_PROGRAMS } from "../src/checkout.js";
import { startRegistry } from "../src/registry.js";
import { run } from "../src/run.js";
import { toolbox } from "../src/toolbox.js";
import { User } from "../src/user.js";

const cwd = join(inject("scratch"), "release");
const WORKFLOW = { GITHUB_SERVER_URL: "https://forge.example", GITHUB_REPOSITORY: "team/fork" };
const before = manifestIn(join(ROOT, "apps/cli")).version;
let registry;
let after;
let printed;

// The registry gets the checkout's tarballs as the old version, and a real release as the new one.
beforeAll(async () => {
  await copyCheckout(cwd);
  writeFileSync(join(cwd, ".changeset/trial.md"), '---\n"@lifesign/probe": patch\n---\n\nTry a release.\n');
  const env = inject("installing");
  await run(PNPM, ["install", "--frozen-lockfile", "--prefer-offline"], { cwd, env });
  await run("npm", ["run", "release:version"], { cwd, env });
  // `release:publish` is `setup` and then publish.js. Of what setup builds, only the command holds its version.
  for (const { folder } of PACKAGES.filter(({ scripts }) => scripts?.build))
    cpSync(join(folder, "dist"), join(cwd, relative(ROOT, folder), "dist"), { recursive: true });
  await run("npm", ["run", "build"], { cwd: join(cwd, "apps/cli"), env });
  after = manifestIn(join(cwd, "apps/cli")).version;

  registry = await startRegistry(join(inject("scratch"), "registry"));
  try {
    const publish = (tarball) => run("npm", ["publish", tarball], { cwd: inject("scratch"), env: registry.env });
    await Promise.all(Object.values(inject("tarballs")).map(publish));
    // zig keeps the user's cache, where the C libraries took minutes to compile. With a local cache of its own, it
    // still compiles our sources again.
    const zig = {
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME,
      ZIG_LOCAL_CACHE_DIR: join(inject("scratch"), "zig-cache"),
    };
    const releasing = { ...env, ...registry.env, ...WORKFLOW, ...zig, npm_config_prefer_offline: "false" };
    printed = await run(process.execPath, ["tooling/release/publish.js"], { cwd, env: releasing });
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
    expect(published.versions[after].repository).toEqual({
      type: "git",
      url: "git+https://forge.example/team/fork.git",
      directory: relative(ROOT, folder),
    });
    expect(printed).toMatch(new RegExp(`New tag: +${name}@${after}`));
  }
  // The commit that raises the version must pass CI too.
  await run("npm", ["run", "lint"], { cwd });
});

test.for(WITH_PROGRAMS)("the programs of $name have the same bytes as those built in another folder", async (each) => {
  const digests = async (version) => {
    const cwd = scratchFolder();
    const { dist } = await (await fetch(`${registry.env.npm_config_registry}${each.name}/${version}`)).json();
    writeFileSync(join(cwd, "tarball"), new Uint8Array(await (await fetch(dist.tarball)).arrayBuffer()));
    await run("tar", ["-xzf", "tarball"], { cwd });
    const files = readdirSync(cwd, { recursive: true }).filter((file) => basename(dirname(file)) in TARGETS);
    return Object.fromEntries(files.map((file) => [file, hash("sha256", readFileSync(join(cwd, file)))]));
  };
  const first = await digests(before);
  expect(first).not.toEqual({});
  expect(await digests(after)).toEqual(first);
});

/** Each as a user would type it, with install scripts left as they are by default. */
test.for([
  [10, "npm install -g lifesign"],
  [12, "npm install -g lifesign"],
  [10, "pnpm add -g lifesign"],
  [12, "npx --yes lifesign --version"],
])(
  "on Node 24 with npm %s and no compiler, `%s` needs no script and leaves out the old SQLite",
  async ([npm, line]) => {
    const user = new User({ PATH: toolbox(npm) });
    const place = join(user.folder, "installed");
    const env = {
      ...registry.env,
      npm_config_cache: place,
      npm_config_prefix: place,
      npm_config_foreground_scripts: "true",
      PNPM_HOME: join(place, "bin"),
      PATH: `${join(place, "bin")}:${user.env.PATH}`,
    };
    const said = await user.install("sh", ["-c", `${line} 2>&1`], { env });
    expect(said).not.toMatch(/EBADENGINE|prebuild-install|gyp info/);
    const files = readdirSync(place, { recursive: true });
    expect(files.filter((file) => file.endsWith("node_modules/@lifesign/sqlite-legacy/package.json"))).toEqual([]);
    user.command = join(
      place,
      files.find((file) => /^(bin|_npx\/\w+\/node_modules\/\.bin)\/lifesign$/.test(file)),
    );
    await user.expectJobsToRun("native");
  },
);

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
    const builds = needsLegacySqlite ? ["--allow-build=better-sqlite3"] : [];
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
