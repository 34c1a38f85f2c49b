import { skipUnderWine, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { IDLE, INSTALLED, User } from "../src/user.js";

const ASK = `require("readline").createInterface(process.stdin, process.stdout).question("Name? ", (name) => {
  console.log("tty", process.stdout.isTTY, name);
  process.exit(4);
})`;

const shows = (user, id, text) =>
  until(`${text} on the screen`, async () => (await user.ok("peek", id)).includes(text), 60_000);

/** Runs the command in a console, which is the terminal of a job, and gives that job's id. */
const inConsole = async (user, ...args) => (await user.ok("run", "--tty", "--", "node", INSTALLED, ...args)).trim();

test("a job in a terminal shows its screen, and takes what is typed", async () => {
  const user = new User();
  const id = (await user.ok("run", "--tty", "--", "node", user.write("ask.js", ASK))).trim();
  await shows(user, id, "Name?");
  await user.ok("send", id, "Ada");
  expect((await user.cli(["wait", id])).code).toBe(4);
  expect(await user.ok("peek", id)).toContain("tty true Ada");
});

test("`attach` shows a job in a console, passes keys on, and detaches", async () => {
  const user = new User();
  const echo = 'console.log("ready"); process.stdin.on("data", (line) => console.log("got:" + line))';
  const id = await user.run(echo, "--tty");
  const viewer = await inConsole(user, "attach", id);
  await shows(user, viewer, "ready");
  await user.ok("send", viewer, "word");
  await shows(user, viewer, "got:word");
  await user.ok("send", viewer, "--key", "ctrl-\\");
  expect((await user.cli(["wait", viewer])).code).toBe(0);
  expect(await user.json("show", id)).toMatchObject({ state: "running" });
});

test("`top` lists a job in a console, and quits", async () => {
  const user = new User();
  await user.run(IDLE, "--name", "idler");
  const top = await inConsole(user, "top");
  await shows(user, top, "idler");
  await user.ok("send", top, "--key", "q");
  expect((await user.cli(["wait", top])).code).toBe(0);
});

test("Ctrl-C in a console ends `run --follow`, and not its job", async (context) => {
  skipUnderWine(context, "makes no event of Ctrl-C in a pseudoconsole");
  const user = new User();
  const follower = await inConsole(
    user,
    "run",
    "--name",
    "web",
    "--follow",
    "--",
    "node",
    "-e",
    `console.log(6 * 7 + "!"); ${IDLE}`,
  );
  await shows(user, follower, "42!");
  await user.ok("send", follower, "--key", "ctrl-c");
  expect((await user.cli(["wait", follower])).code).toBe(130);
  expect(await user.json("show", "web")).toMatchObject({ state: "running" });
});
