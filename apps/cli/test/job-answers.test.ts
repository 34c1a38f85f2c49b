import { needs, until, World } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";

beforeEach((context) => needs(context, "linux"));

async function asking(script) {
  const world = new World();
  const id = await world.run(`exec bash -c '${script}; echo "got <$a> <$b>"; exec sleep 600'`, "--tty");
  const { askingToken } = await world.reaches(id, { asking: "First?" });
  const answers = () => until("the answers", async () => /got (.*)/.exec(await world.ok("peek", id))?.[1]);
  return { world, id, token: ["--if-asking", askingToken], answers };
}

test.for([
  ["asks something else", 'read -n1 -p "First? " a; read -n1 -p "Second? " b'],
  ["asks the same again", 'read -sn1 -p "First? " a; echo; read -sn1 -p "First? " b'],
  ["works in silence first", 'stty -icanon; read -sn1 -p "First? " a; sleep 2; read -n1 -p "Second? " b'],
])("a one-key menu that %s does not get the Enter", async ([, script]) => {
  const { world, id, token, answers } = await asking(script);
  await world.ok("send", id, "1", ...token);
  await world.ok("send", id, "--key", "2");
  expect(await answers()).toBe("<1> <2>");
});

test.for([
  ["reads lines", "", "1"],
  ["edits its line", "-e", "1"],
  ["wraps a long line", "-e", `${"word ".repeat(40)}end`],
  ["hides what is typed", "-s -n 99", "secret"],
])("a prompt that %s gets the text and its Enter", async ([, flags, text]) => {
  const { world, id, token, answers } = await asking(`read ${flags} -p "First? " a; a=\${#a}`);
  await world.ok("send", id, text, ...token);
  expect(await answers()).toBe(`<${text.length}> <>`);
});

test("of two answers with one token only one is typed, and input that was not taken spends no token", async () => {
  const { world, id, token, answers } = await asking('read -p "First? " a; read -p "Second? " b');
  expect((await world.cli(["send", id, "x".repeat(5000), ...token])).stderr).toContain("Nothing was typed");
  const results = await Promise.all([1, 2].map(() => world.cli(["send", id, "yes", ...token])));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 1]);
  await world.ok("send", id, "no");
  expect(await answers()).toBe("<yes> <no>");
});
