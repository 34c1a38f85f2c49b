import { readFileSync } from "node:fs";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const reference = read("../../../docs/cli.md");
const sectionOf = (title) => reference.split(/^#+ /m).find((section) => section.startsWith(`${title}\n`)) ?? "";
const commandsIn = (help) =>
  [...help.split("\nExamples:")[0].matchAll(/^ {2}([a-z][a-z-]*)/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "help");

test("each command's help has examples, and its section of docs/cli.md has each of its flags", async () => {
  const world = new World();
  const commands = commandsIn(await world.ok("--help"));
  expect(commands).toEqual(expect.arrayContaining(["run", "doctor"]));
  for (const name of commands) {
    const help = await world.ok(name, "--help");
    const section = sectionOf(name);
    expect.soft(help).toMatch(new RegExp(`Examples:\\n.*lifesign ${name}`));
    expect.soft(section, `the section on ${name}`).not.toBe("");
    const flags = [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flatMap(([, ...names]) => names);
    const missing = flags.filter(
      (flag) => flag && !["-h", "--help"].includes(flag) && !new RegExp(`\`${flag}[\` ]`).test(section),
    );
    expect.soft(missing, `flags of ${name}`).toEqual([]);
  }
}, 240_000); // It starts the command thirty times.

test("docs/cli.md has each field of a session", async () => {
  const session = JSON.parse(await new World().ok("run", "--json", "--", "true"));
  expect(Object.keys(session).filter((field) => !sectionOf("Sessions in JSON").includes(`\`${field}\``))).toEqual([]);
});

test("the README's example prints what it promises", async () => {
  const block = (language) => new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "ms").exec(read("../README.md"))[1];
  const script = `node=$1 cli=$2; lifesign() { "$node" "$cli" "$@"; }\n${block("sh")}`;
  const { stdout } = await new World().cli([], { prefix: ["sh", "-c", script, "sh"] });
  const withoutId = (text) => text.replace(/^[0-9a-f]{12}$/m, "ID");
  expect(withoutId(stdout)).toBe(withoutId(block("text")));
});
