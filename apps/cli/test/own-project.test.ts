import { chownSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort, needs, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

function setUp() {
  const world = new World();
  /** Writes files in a folder of the world, and gives the command as it runs there. */
  function folder(name, files = {}) {
    const path = join(world.folder, name);
    mkdirSync(path, { recursive: true });
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(path, file)), { recursive: true });
      writeFileSync(join(path, file), text);
    }
    const cli = (...args) => world.cli(args, { cwd: path });
    const json = async (command, ...args) => JSON.parse((await cli(command, "--json", ...args)).stdout);
    return { path, cli, json };
  }
  const running = async () => (await world.json("ls", "--state", "running")).sessions.map(({ name }) => name).sort();
  return { world, folder, running, repository: (name, files?) => folder(name, { ".git": "", ...files }) };
}

const SLEEP = ["--", "sleep", "600"];

test("--if-not-running names another project's holder, and fails if the given checks do not pass on it", async () => {
  const { repository } = setUp();
  const [a, b] = [repository("a"), repository("b")];
  const { id } = await a.json("run", "--name", "web", "--ready-log", "up", "--shell", "--", "echo up; sleep 600");
  const borrow = (where, ...checks) => where.cli("run", "--name", "web", "--if-not-running", ...checks, ...SLEEP);
  expect(await borrow(b)).toMatchObject({ code: 0, stdout: `${id}\n`, stderr: expect.stringContaining(a.path) });
  expect(await borrow(b, "--ready-log", "^u")).toMatchObject({ code: 0, stdout: `${id}\n` });
  const port = String(await freePort());
  const refused = await borrow(b, "--ready-port", port, "--ready-timeout", "1ms");
  expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(a.path) });
  expect(refused.stderr).toContain(`listens on port ${port}`);
  expect(await borrow(a, "--ready-log", "other", "--ready-timeout", "1ms")).toMatchObject({ code: 1 });
  expect((await b.cli("run", "--name", "web", ...SLEEP)).stderr).toContain(`another project, ${a.path}`);
});

test("--per-project gives each checkout one job of a name, also in a race and once the plain name is free", async () => {
  const { repository, running } = setUp();
  const [a, b, twin] = [repository("a"), repository("b"), repository("elsewhere/b")];
  const run = (where, ...flags) => where.json("run", "--name", "web", "--per-project", ...flags, ...SLEEP);
  await run(a);
  const racers = await Promise.all([1, 2, 3].map(() => run(b, "--if-not-running")));
  expect(racers.map(({ id, name }) => [id, name])).toEqual(Array(3).fill([racers[0].id, "web@b"]));
  const { name: longest } = await run(twin);
  expect(longest).toMatch(/^web@b-[0-9a-f]{6}$/);
  await a.cli("stop", "web");
  expect(await run(b)).toMatchObject({ error: { code: "NAME_HELD" } });
  await b.cli("stop", "web");
  expect(await running()).toEqual([longest]);
  expect(await a.cli("run", "--per-project", ...SLEEP)).toMatchObject({ code: 2 });
});

test("--project takes a folder outside git, and a name as the table shows it", async () => {
  const { world, folder, repository, running } = setUp();
  const [auth, twin, plain] = [repository("auth"), repository("copy/auth"), folder("plain")];
  symlinkSync(plain.path, join(world.folder, "link"));
  await auth.cli("run", "--name", "first", ...SLEEP);
  await plain.cli("run", "--name", "loose", ...SLEEP);
  await world.ok("run", "--name", "linked", "--cwd", "link", ...SLEEP);
  await folder("plain-too").cli("run", "--name", "neighbour", ...SLEEP);
  await plain.cli("stop", "--all", "--project", ".");
  expect(await running()).toEqual(["first", "neighbour"]);
  expect((await plain.json("prune", "--project", ".")).removed).toHaveLength(2);

  await twin.cli("run", "--name", "second", ...SLEEP);
  expect((await plain.json("ls", "--project", "auth")).sessions).toHaveLength(2);
  expect(await plain.json("stop", "--all", "--project", "auth")).toMatchObject({ error: { code: "AMBIGUOUS_REF" } });
  await twin.cli("stop", "--all", "--project", "auth");
  expect(await running()).toEqual(["first", "neighbour"]);
});

const RELOADS = "trap 'echo reloaded' HUP; echo up; while :; do sleep 0.05; done";

test.for(["sh app.sh", "cd . && sh app.sh; echo over", "sh app.sh 2>&1 | cat", "(sh app.sh; :) & wait", RELOADS])(
  "a signal reaches the program of the shell line %j, which lives on",
  async (line) => {
    const { world, folder } = setUp();
    const { id } = await folder("a", { "app.sh": RELOADS }).json("run", "--shell", "--ready-log", "up", "--", line);
    expect((await world.json("signal", id, "HUP")).pids).toHaveLength(1);
    await until("the handler to run", async () => (await world.ok("logs", id)).includes("reloaded"));
    expect(await world.json("show", id)).toMatchObject({ state: "running" });
  },
);

test.for(["sh app.sh", "while :; do sh app.sh; done"])(
  "TERM ends the shell line %j as a requested stop",
  async (line) => {
    const { world, folder } = setUp();
    const { json } = folder("a", { "app.sh": "echo up; exec sleep 600" });
    const { id } = await json("run", "--ready-log", "up", "--shell", line);
    await world.ok("signal", id, "TERM");
    await world.reaches(id, { outcome: "stopped", openFailure: false });
  },
);

test.for([{}, { Procfile: "web: sleep 601" }])("down stops what up --file started beside %j", async (usual) => {
  const { repository, running } = setUp();
  const shop = repository("shop", { ...usual, "Procfile.dev": "web: sleep 600", "docs/Procfile": "site: sleep 600" });
  const file = join(shop.path, "Procfile.dev");
  expect((await shop.cli("up", "--file", "Procfile.dev")).stderr).toContain(`Using ${file}.`);
  await shop.cli("up", "--file", "docs");
  expect(await shop.json("show", "web")).toMatchObject({ tags: { file } });
  const { code, stderr } = await shop.cli("down");
  expect({ code, running: await running() }).toEqual({ code: 0, running: ["site"] });
  expect(stderr).toContain(`Using ${file}.`);
  expect(stderr).toContain(`${join(shop.path, "docs", "Procfile")} go on running`);
});

test("down stops the services of every file in its folder, and with --file those of that one", async () => {
  const { folder, running } = setUp();
  const shop = folder("shop", {
    Procfile: "a: sleep 600",
    "b.toml": '[services.b]\ncommand = "sleep 600"',
    c: "c: sleep 600",
  });
  for (const file of ["Procfile", "b.toml", "c"]) await shop.cli("up", "--file", file);
  await shop.cli("down", "--file", "c");
  expect(await running()).toEqual(["a", "b"]);
  expect(await shop.json("down")).toMatchObject({ ok: true, running: [] });
  expect(await running()).toEqual([]);
});

test("another user's project file in a folder above runs only if --file names it", async (context) => {
  needs(context, "root");
  const { folder, running } = setUp();
  const file = join(folder("shared", { Procfile: "web: sleep 600" }).path, "Procfile");
  chownSync(file, 65_534, 65_534);
  const mine = folder("shared/mine");
  const refused = { code: 1, stderr: expect.stringContaining("belongs to another user") };
  expect(await mine.cli("up")).toMatchObject(refused);
  folder("shared", { ".git": "" });
  expect(await mine.cli("up")).toMatchObject(refused);
  expect(await mine.cli("up", "--file", file)).toMatchObject({ code: 0 });
  expect(await running()).toEqual(["web"]);
  await mine.cli("down");
  expect(await running()).toEqual([]);
});

test("restart warns once the project file has changed, and no longer after up", async () => {
  const { folder } = setUp();
  const shop = folder("shop", { Procfile: "web: sleep 600", ".env": "A=1" });
  await shop.cli("up");
  folder("shop", { ".env": "A=2" });
  expect(await shop.cli("restart", "web")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/its variables changed.*`lifesign up` applies/),
  });
  await shop.cli("up");
  expect(await shop.cli("restart", "web")).toMatchObject({ code: 0, stderr: "" });
});
