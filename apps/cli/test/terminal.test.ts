import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { CLI, needs, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

/** A shell in a tmux server of its own, which ends with the world. */
async function openTerminal(context, columns) {
  needs(context, "linux", "tmux", "bash");
  const world = new World();
  const options = { cwd: world.folder, env: world.env, encoding: "utf8" };
  const tmux = (...args) => execFileSync("tmux", ["-S", "socket", "-f", "/dev/null", ...args], options);
  writeFileSync(
    join(world.folder, "rc"),
    `PS1='[$?]'; unset HISTFILE; lifesign() { '${process.execPath}' '${CLI}' "$@"; }`,
  );
  tmux("new-session", "-d", "-x", String(columns), "-y", "24", "bash", "--rcfile", "rc");
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  const shows = (text) =>
    until(text, () => screen("-J").includes(text)).catch(() => expect.fail(`No ${text} in:\n${screen()}`));
  await shows("[0]");
  return {
    ...{ world, screen, shows },
    press: (...keys) => tmux("send-keys", ...keys),
    modes: () => tmux("display-message", "-p", "alternate=#{alternate_on} cursor=#{cursor_flag}").trim(),
  };
}

const AWAIT = "after() { until [ -e $1 ]; do sleep 0.05; done; }";

test("a progress bar is updated in place, in colour, even when it wraps", async (context) => {
  const { world, press, shows, screen } = await openTerminal(context, 30);
  const bar = "#".repeat(40);
  await world.run(
    `${AWAIT}; printf '\\033[32mok\\033[0m\\n10%% ${bar}'; after go; printf '\\r99%%'; after end`,
    "--name",
    "j",
  );
  press("clear; lifesign logs j -f", "Enter");
  await shows(`10% ${bar}`);
  writeFileSync(join(world.folder, "go"), "");
  await shows(`99% ${bar}`);
  expect(screen("-J")).toBe(`ok\n99% ${bar}`);
  expect(screen("-e")).toContain("\x1b[32mok");
  writeFileSync(join(world.folder, "end"), "");
  await shows("succeeded");
});

test("a prompt shows whole and once, and Ctrl-C leaves the job running", async (context) => {
  const { world, press, shows, screen } = await openTerminal(context, 40);
  const prompt = "This question is wider than the terminal is. Go on? [y/N]";
  writeFileSync(join(world.folder, "ask"), `printf '${prompt}'; sleep 600`);
  press("clear; lifesign run -f --name j -- sh ask", "Enter");
  await shows(prompt);
  press("Enter", "Enter");
  press("C-c");
  await shows("[130]");
  expect(screen("-J").split("This question")).toHaveLength(2);
  expect(screen("-J")).toContain("The job was not stopped");
  expect((await world.json("show", "j")).state).toBe("running");
});

test("ls --watch fits, follows changes, and gives the screen back on Ctrl-Z and Ctrl-C", async (context) => {
  const { world, press, shows, screen, modes } = await openTerminal(context, 60);
  await world.run("sleep 600", "--name", "日本語のサーバーの長い名前");
  press(`clear; NO_COLOR=1 '${process.execPath}' '${CLI}' ls --watch`, "Enter");
  await shows("running");
  expect(screen().split("\n")).toHaveLength(2);
  expect(screen("-e")).not.toContain("\x1b");

  press("C-z");
  await shows("Stopped");
  expect(modes()).toBe("alternate=0 cursor=1");
  await world.ok("stop", "日本語のサーバーの長い名前");
  press("fg", "Enter");
  await shows("stopped (SIGTERM)");
  expect(modes()).toBe("alternate=1 cursor=0");
  press("C-c");
  await shows("[0]");
  expect(modes()).toBe("alternate=0 cursor=1");
});

test("ended sessions do not push the live ones off the screen", async (context) => {
  const { world, press, shows, screen } = await openTerminal(context, 80);
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  for (let n = 0; n < 30; n++) await monitor.wait((await monitor.run({ command: ["true"], env: world.env })).id);
  await world.run("exec sleep 600", "--name", "alive");
  press("clear; lifesign ls", "Enter");
  await shows("Not shown: 12 older ended sessions.");
  expect(screen()).toMatch(/^ID .*\n\w+ +alive +running/);
  expect((await world.ok("ls")).trimEnd().split("\n")).toHaveLength(32);
});

test("a long wait for readiness says what it is for", async (context) => {
  const { world, press, shows } = await openTerminal(context, 80);
  press("lifesign run --name web --ready-log up -- sleep 600", "Enter");
  await shows("to be ready. Ctrl-C leaves it running.");
  press("C-c");
  await shows("[130]");
  expect(await world.json("show", "web")).toMatchObject({ state: "running" });
});
