import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isAlive, needs, TmuxTerminal, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../main.js", import.meta.url));

/** It numbers its turns, which a second process would begin again. */
const AGENT = `turn=0
while printf 'ask> '; read prompt; do
  turn=$((turn + 1))
  [ "$prompt" = quit ] && exit 3
  [ "$prompt" = slow ] && { echo thinking; until [ -e go ]; do sleep 0.05; done; }
  echo "answer $turn to $prompt"
done`;

test("the agent and its screen outlive a host that quits, and one that is killed in the middle of a turn", async (context) => {
  needs(context, "tmux");
  const world = new World();
  writeFileSync(join(world.folder, "agent.sh"), AGENT);
  writeFileSync(
    join(world.folder, "host.sh"),
    `echo $$ > host-pid; exec "${process.execPath}" "${MAIN}" jobs sh agent.sh`,
  );
  async function openHost(shown) {
    const terminal = await TmuxTerminal.open(world);
    terminal.enter("sh host.sh");
    await terminal.shows(shown);
    return terminal;
  }

  const first = await openHost("ask>");
  first.enter("hello");
  await first.shows("answer 1 to hello");
  first.press("C-\\");
  await first.shows("Agent running.");

  const second = await openHost("answer 1 to hello");
  second.enter("slow");
  await second.shows("thinking");
  const host = await world.pidIn("host-pid");
  process.kill(host, "SIGKILL");
  await until("the host to die", () => !isAlive(host));
  writeFileSync(join(world.folder, "go"), "");

  const third = await openHost("answer 2 to slow");
  third.enter("quit");
  await third.shows("Agent failed. It exited with code 3.");
});

test("an agent that ended while the host was closed is reported once, and then a new one starts", async () => {
  const world = new World();
  const script = "until [ -e go ]; do sleep 0.05; done; rm go; echo all done";
  const host = () =>
    spawnSync(process.execPath, [MAIN, "jobs", "sh", "-c", script], {
      cwd: world.folder,
      env: world.env,
      encoding: "utf8",
    });
  expect(host().stdout).toContain("Agent running.");
  writeFileSync(join(world.folder, "go"), "");
  const { stdout, status } = await until("the ending", () =>
    [host()].find((each) => each.stdout.includes("succeeded")),
  );
  expect([stdout, status]).toEqual(["all done\nAgent succeeded. It exited with code 0.\n", 0]);
  expect(host().stdout).toContain("Agent running.");
});
