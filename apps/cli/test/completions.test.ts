import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { CLI, needs, runPowerShell, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { slotAt } from "../src/completions/slot.js";
import { buildProgram } from "../src/program.js";

const NASTY = "x $(touch ran) `touch ran` 'a' \"b\" \\ *;!é";

const SHELLS = {
  bash: { start: "bash --norc --noprofile", load: "source <(lifesign completions bash)" },
  zsh: { start: "zsh -f", load: "autoload -U compinit; compinit -u -D; source <(lifesign completions zsh)" },
  fish: { start: "fish --no-config --private", load: "lifesign completions fish | source" },
};

/** Answers completions with the real command, and writes down the arguments of any other call. */
const STAND_IN = `#!/bin/sh
[ "$1" = completions ] && exec '${process.execPath}' '${CLI}' "$@"
printf '%s\\n' "$@" > "$HOME/draft" && mv "$HOME/draft" "$HOME/called"
`;

test.for(Object.keys(SHELLS))("Tab completes in %s, and a name stays text", async (shell, context) => {
  needs(context, shell, "tmux");
  const world = new World();
  const at = (name) => join(world.folder, name);
  const monitor = openMonitor({ home: world.home });
  for (const name of [NASTY, "db:main@shop"]) await monitor.track({ pid: process.pid, name });
  await monitor.setQueue("nightly builds", { limit: 2 });
  monitor.close();
  mkdirSync(at("bin"));
  mkdirSync(at("my folder"));
  writeFileSync(at("my file"), "");
  writeFileSync(at("bin/lifesign"), STAND_IN, { mode: 0o755 });
  // Without this folder, fish starts by parsing every manual page.
  mkdirSync(at(".local/share/fish/generated_completions"), { recursive: true });

  const env = { ...world.env, PATH: `${at("bin")}:${world.env.PATH}`, SHELL: "/bin/sh" };
  const tmux = (...args) => execFileSync("tmux", ["-u", "-S", at("tmux"), ...args], { env, cwd: world.folder });
  const enter = async (keys) => {
    rmSync(at("called"), { force: true });
    tmux("send-keys", "-l", `${keys}\r`);
    await until(`${shell} to run ${keys}`, () => existsSync(at("called")), 20_000).catch((error) => {
      throw new Error(`${error.message}\n${tmux("capture-pane", "-p")}`);
    });
    return readFileSync(at("called"), "utf8").split("\n").slice(0, -1);
  };
  tmux("-f", "/dev/null", "new-session", "-d", "-x", "200", SHELLS[shell].start);
  await enter(`${SHELLS[shell].load}; lifesign loaded`);

  expect(await enter("lifesign logs --stream=stde\t x\t")).toEqual(["logs", "--stream=stderr", NASTY]);
  expect(await enter("lifesign sho\t 'x \t")).toEqual(["show", NASTY]);
  expect(await enter('lifesign show "x \t')).toEqual(["show", NASTY]);
  expect(await enter("lifesign stop db:main@\t")).toEqual(["stop", "db:main@shop"]);
  expect(await enter("lifesign wait --queue ni\t")).toEqual(["wait", "--queue", "nightly builds"]);
  expect(await enter("lifesign run --cwd my\t -- lifesig\t my\\ fi\t")).toEqual([
    ...["run", "--cwd", expect.stringMatching(/^my folder\/?$/)],
    ...["--", "lifesign", "my file"],
  ]);
  expect(existsSync(at("ran"))).toBe(false);
  tmux("kill-server");
});

test("Tab completes in PowerShell, and a name stays text", async (context) => {
  needs(context, "pwsh", "namespaces");
  const world = new World();
  const at = (name) => join(world.folder, name);
  const monitor = openMonitor({ home: world.home });
  await monitor.track({ pid: process.pid, name: NASTY });
  monitor.close();
  mkdirSync(at("bin"));
  writeFileSync(at("my file"), "");
  writeFileSync(at("bin/lifesign"), STAND_IN, { mode: 0o755 });

  const script = `
    lifesign completions powershell | Out-String | Invoke-Expression
    function First($line) { (TabExpansion2 $line $line.Length).CompletionMatches[0].CompletionText }
    First 'lifesign sho'; First 'lifesign logs --stream=stde'; First 'lifesign run -- lifesig'; First 'lifesign up --file my'
    Invoke-Expression ('lifesign show ' + (First 'lifesign show '))`;
  const offered = await runPowerShell(script, { ...world.env, PATH: `${at("bin")}:${world.env.PATH}` });
  expect(offered.trim().split("\n")).toEqual(["show", "--stream=stderr", "lifesign", "'./my file'"]);
  expect(readFileSync(at("called"), "utf8")).toBe(`show\n${NASTY}\n`);
  expect(existsSync(at("ran"))).toBe(false);
});

test("every command and flag is offered, with no list to keep in step", () => {
  const program = buildProgram();
  const offered = (...words) => slotAt(program, words.slice(0, -1), words.at(-1)).candidates.map(({ value }) => value);
  for (const command of program.commands) {
    expect(offered("")).toContain(command.name());
    const flags = command.options.filter(({ hidden }) => !hidden).map(({ long }) => long);
    expect(offered(command.name(), "-")).toEqual([...flags, "--help"]);
  }
  expect(offered("help", "")).toContain("run");
  expect(offered("ls", "--state", "")).toContain("running");
  expect(slotAt(program, ["logs", "--tail", "5"], "")).toMatchObject({ placeholder: "ref" });
  expect(slotAt(program, ["run", "npm"], "--na")).toEqual({ placeholder: "file" });
});

test("a name that holds a control character or looks like a flag is offered as its id", async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  const ids = [];
  for (const name of ["two\nlines\x1b[2J", "--force"]) ids.push((await monitor.track({ pid: process.pid, name })).id);
  monitor.close();
  const [kind, ...lines] = (await world.ok("completions", "fish", "--answer", "--", "rm", "")).trim().split("\n");
  expect([kind, lines.sort()]).toEqual(["words", ids.sort().map((id) => `${id}\trunning`)]);
});
