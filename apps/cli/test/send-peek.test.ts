import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { needs, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

function openWorld(context) {
  needs(context, "linux");
  const world = new World();
  const shows = (ref, text) => until(text, async () => (await world.cli(["peek", ref])).stdout.includes(text));
  return { world, shows };
}

test("a prompt is seen and answered, and Ctrl-C interrupts", async (context) => {
  const { world, shows } = openWorld(context);
  await world.run(
    `printf 'Deploy? '; read answer; echo "said $answer"; exec sleep 600`,
    "--tty",
    "--name",
    "j",
    "--ready-log",
    "Deploy",
  );
  expect(await world.ok("peek", "j")).toBe("Deploy?\n");
  await world.ok("send", "j", "--no-enter", "--", "-y");
  await world.ok("send", "j", "es");
  await shows("j", "said -yes");
  await world.ok("send", "j", "--key", "ctrl-c");
  expect((await world.cli(["wait", "j"])).code).toBe(130);
  expect(await world.json("peek", "j")).toMatchObject({
    text: "Deploy? -yes\nsaid -yes\n^C\n",
    size: { columns: 80, rows: 24 },
  });
  expect(await world.ok("logs", "j", "--raw")).toBe("Deploy? -yes\r\nsaid -yes\r\n^C");
});

test("send and peek say why they cannot", async (context) => {
  const { world } = openWorld(context);
  await world.run("exec sleep 600", "--name", "plain");
  await world.run("exec sleep 600", "--name", "terminal", "--tty");
  await world.ok("wait", await world.run("true", "--name", "ended", "--tty"));
  await world.ok("track", "--pid", String(process.pid), "--name", "tracked");
  for (const [line, code, message] of [
    ["send plain x", 1, /input/],
    ["peek plain", 1, /has no terminal/],
    ["send ended x", 1, /has ended, so nothing was sent/],
    ["peek tracked", 1, /not a job on this machine/],
    ["send terminal", 2, /nothing to send/],
    ["send terminal --key upp", 2, /no key "upp"/],
  ]) {
    expect(await world.cli(line.split(" ")), line).toMatchObject({ code, stderr: expect.stringMatching(message) });
  }
});

test("a project's services get an open input or a terminal, and its steps an empty input", async (context) => {
  const { world, shows } = openWorld(context);
  const services = [
    '[services.step]\ncommand = "cat"',
    '[services.watcher]\ncommand = "cat"\nafter = "step"',
    '[services.shell]\ncommand = "stty size; cat"\ntty = true\nsize = "50x9"',
  ];
  writeFileSync(join(world.folder, "lifesign.toml"), services.join("\n"));
  await world.ok("up");
  await world.ok("send", "watcher", "hello");
  await until("the line", async () => (await world.ok("logs", "watcher")) === "hello\n");
  await world.ok("restart", "shell");
  await shows("shell", "9 50");
});
