import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cleanEnvironment, isAlive, needs, scratchFolder, startProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { send } from "../src/index.js";

const NOTE = { id: "n1", title: '--help "é" $(touch x)', text: "-u <b>a & b</b>", lines: ["C:\\new \\074i\\076"] };

function place() {
  const cwd = scratchFolder();
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");
  return { cwd, env: cleanEnvironment(cwd), read };
}

const shell = (script) => ({ type: "command", command: ["sh", "-c", script] });

test("a command gets one line of JSON on its standard input", async () => {
  const here = place();
  expect(await send(shell("cat > got"), NOTE, here)).toBeUndefined();
  expect(here.read("got")).toBe(`${JSON.stringify({ ...NOTE, urgent: false })}\n`);
});

test("a command need not read its input", async () => {
  expect(await send(shell("true"), { ...NOTE, text: "x".repeat(1_000_000) }, place())).toBeUndefined();
});

test("a command's failure names the program, and neither its arguments nor its output", async () => {
  const reasonOf = async (channel) => (await send(channel, NOTE, place())).reason;
  expect(await reasonOf(shell("echo secret >&2; exit 3"))).toBe("sh exited with code 3");
  expect(await reasonOf(shell("kill $$"))).toBe("sh was killed by SIGTERM");
  expect(await reasonOf({ type: "command", command: ["no-such-hook secret"] })).toBe("no-such-hook was not found");
});

test("a command that hangs is given up on", async () => {
  const failure = await send({ ...shell("exec sleep 100"), timeoutMs: 50 }, NOTE, place());
  expect(failure).toEqual({ kind: "program", reason: "no answer within 0.05s" });
});

test("an abandoned command is killed with its children", async () => {
  const here = place();
  const stop = new AbortController();
  const sending = send(shell("sleep 100 & echo $! > pid; wait"), NOTE, { ...here, signal: stop.signal });
  const pid = await until("the child", () => Number(here.read("pid")));
  stop.abort();
  await expect(sending).rejects.toMatchObject({ name: "AbortError" });
  await until("the child to end", () => !isAlive(pid));
});

test("osascript gets the text as arguments to a fixed script", async () => {
  const here = place();
  writeFileSync(join(here.cwd, "osascript"), "#!/bin/sh\nprintf '%s\\0' \"$@\" > got", { mode: 0o700 });
  await send({ type: "desktop" }, NOTE, { ...here, env: { PATH: here.cwd }, platform: "darwin" });
  expect(here.read("got").split("\0").slice(0, -1)).toEqual([
    ...["-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)"],
    ...["-e", "end run", "--", NOTE.title, `${NOTE.text}\n\n${NOTE.lines[0]}`],
  ]);
});

test("a desktop failure says so where the environment names no desktop", async () => {
  const here = place();
  writeFileSync(join(here.cwd, "notify-send"), "#!/bin/sh\nexit 1", { mode: 0o700 });
  expect(await send({ type: "desktop" }, NOTE, { env: { PATH: here.cwd }, platform: "linux" })).toMatchObject({
    reason: "notify-send exited with code 1; the environment names no desktop session",
  });
});

test("the real notify-send puts the text on a private bus as text, even with no locale", async (context) => {
  needs(context, "linux", "notify-send", "dbus-daemon");
  if (spawnSync("/usr/bin/python3", ["-c", "import jeepney"]).status !== 0) context.skip("needs python3-jeepney");
  const here = place();
  const address = `unix:path=${here.cwd}/bus`;
  const env = { PATH: here.env.PATH, HOME: here.cwd, DBUS_SESSION_BUS_ADDRESS: address };
  const start = (script) => startProcess("sh", ["-c", `exec ${script}`], { cwd: here.cwd, env });
  const policy =
    '<policy context="default"><allow own="*"/><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/></policy>';
  writeFileSync(join(here.cwd, "bus.xml"), `<busconfig><listen>${address}</listen>${policy}</busconfig>`);
  start("dbus-daemon --config-file=bus.xml --print-address > address");
  await until("the bus", () => here.read("address"));
  expect(await send({ type: "desktop" }, NOTE, { env })).toMatchObject({ reason: "notify-send exited with code 1" });

  start(`/usr/bin/python3 '${fileURLToPath(new URL("desktop.py", import.meta.url))}' > shown`);
  await until("the notification server", () => here.read("shown"));
  expect(await send({ type: "desktop" }, NOTE, { env })).toBeUndefined();
  expect(JSON.parse(here.read("shown").split("\n")[1])).toEqual([
    "lifesign",
    NOTE.title,
    "-u &lt;b&gt;a &amp; b&lt;/b&gt;\n\nC:\\new \\074i\\076",
  ]);
});
