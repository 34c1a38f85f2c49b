// The shell examples of the root's README and of examples/, typed line by line into a real terminal.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, needs, TmuxTerminal, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const blocksOf = (readme, language) =>
  [...readFileSync(join(ROOT, readme), "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, body]) => body,
  );

/** The lines of the `sh` block that has this text. */
function linesOf(readme, text) {
  return blocksOf(readme, "sh")
    .find((body) => body.includes(text))
    .split("\n")
    .filter(Boolean);
}

/** Gives each line with its exit code. `leaving` has, for a line that stays, what it shows and the key that leaves it. */
async function type(world, lines, leaving) {
  const terminal = await TmuxTerminal.open(world, { columns: 200, rows: 50 });
  const codes = [];
  for (const [index, line] of lines.entries()) {
    terminal.enter(`clear; PS1='[${index}:$?]'; ${line}`);
    const [, shown, key] = leaving.find(([pattern]) => pattern.test(line)) ?? [];
    if (shown) {
      await terminal.shows(shown);
      terminal.press(key);
    }
    const prompt = new RegExp(`\\[${index}:(\\d+)\\]$`);
    await terminal.shows(prompt);
    codes.push([line, Number(prompt.exec(terminal.screen("-J"))[1])]);
  }
  return codes;
}

test("each line of the README's tour succeeds", async (context) => {
  needs(context, "tmux");
  const world = new World({ npm_config_update_notifier: "false" });
  const write = (name, text) => writeFileSync(join(world.folder, name), text, { mode: 0o755 });
  mkdirSync(join(world.folder, "bin"));
  write("bin/claude", '#!/bin/sh\n[ "$1" = --version ] && { echo 2.1.0; exit; }\necho "ask me"; exec sleep 600');
  write("api.js", 'require("net").createServer().listen(process.env.PORT, "127.0.0.1");');
  write("package.json", JSON.stringify({ scripts: { dev: "sleep 600" } }));
  write("lifesign.toml", blocksOf("README.md", "toml")[0]);
  world.env.PATH = `${join(world.folder, "bin")}:${world.env.PATH}`;

  const lines = linesOf("README.md", "lifesign up");
  const codes = await type(world, lines, [
    [/--attach/, "ask me", "C-\\"],
    [/lifesign top/, "3 running", "q"],
  ]);
  expect(codes).toEqual(lines.map((line) => [line, 0]));
});

test("each line in the README of the examples does its work", async (context) => {
  needs(context, "tmux", "python3", "curl");
  const world = new World();
  const port = await freePort();
  const lines = linesOf("examples/README.md", "main.js").map((line) => line.replaceAll("8123", port));
  for (const app of new Set(lines.map((line) => /([\w-]+)\/main\.js/.exec(line)[1])))
    symlinkSync(join(ROOT, "examples", app), join(world.folder, app));
  const codes = await type(world, lines, [[/agent-host/, ">>>", "C-\\"]]);
  expect(codes).toEqual(lines.map((line) => [line, line.includes("exit 3") ? 1 : 0]));
});
