import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { killProcess, needs, scratchFolder, startProcess, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { focusPane, locatePane, openInTmux, parsePane } from "../src/index.js";
import { readPane, writeToPane } from "../src/panes.js";
import { privateTmux } from "./tmux-server.js";

const probe = createProbe();
const variablesOf = ({ socket, server, pane }) => ({ TMUX: `${socket},${server},0`, TMUX_PANE: pane });
const paneOf = (started) => locatePane(probe, variablesOf(started), started.pid);
const textOf = (path) => until(path, () => existsSync(path) && readFileSync(path, "utf8"));

describe("tmux", () => {
  beforeEach((context) => needs(context, "tmux"));

  test("a pane is found from its variables and survives storage", () => {
    const started = privateTmux().start("work");
    const pane = paneOf(started);
    expect(pane).toMatchObject({ backend: "tmux", instance: started.socket, pane: "%0", root: { pid: started.pid } });
    expect(parsePane(JSON.parse(JSON.stringify(pane)))).toEqual(pane);
    expect(parsePane({ ...pane, pane: "-a" })).toBeUndefined();
  });

  test("inherited variables of a server that is no ancestor are ignored", () => {
    const [first, second] = [privateTmux().start("a"), privateTmux().start("b")];
    expect(locatePane(probe, variablesOf(first), second.pid)).toBeUndefined();
    expect(locatePane(probe, variablesOf(first), process.pid)).toBeUndefined();
    const outer = { KITTY_WINDOW_ID: "1", WEZTERM_PANE: "2" };
    expect(locatePane(probe, { ...outer, ...variablesOf(first) }, first.pid)?.backend).toBe("tmux");
  });

  test("focus selects the window, and says how to attach when nobody is attached", async () => {
    const { start, tmux, env } = privateTmux();
    const started = start("work");
    tmux("new-window", "sleep 600");
    const attach = ["tmux", "-S", started.socket, "attach-session", "-t", "$0"];
    expect(await focusPane(probe, paneOf(started), { env })).toEqual({ verdict: "focused", attach });
    expect(tmux("display-message", "-p", "-t", "=work:", "#{pane_id}")).toBe(started.pane);
  });

  test("focus moves an attached client from another session", async () => {
    const { start, tmux, env } = privateTmux();
    const started = start("work");
    start("elsewhere");
    privateTmux().start("terminal", `TMUX= exec tmux -S ${started.socket} attach -t elsewhere`);
    await until("the client", () => tmux("list-clients"));
    expect(await focusPane(probe, paneOf(started), { env })).toEqual({ verdict: "focused" });
    expect(tmux("list-clients", "-F", "#{client_session}")).toBe("work");
  });

  test("a restarted server's reissued pane id is another pane", async () => {
    const { start, env } = privateTmux();
    const first = start("work");
    const pane = paneOf(first);
    await killProcess(first.server);
    expect(start("work").pane).toBe(first.pane);
    expect(await focusPane(probe, pane, { env })).toMatchObject({ verdict: "absent" });
  });

  test("a server that hangs gives unknown", async () => {
    const { start, env } = privateTmux();
    const started = start("work");
    process.kill(started.server, "SIGSTOP");
    const focus = await focusPane(probe, paneOf(started), { env });
    expect(focus).toEqual({ verdict: "unknown", detail: "tmux did not answer within 3 s" });
  });

  test("a new window gets its command, folder, name and variables as exact text", async () => {
    const { folder, env, tmux, own } = privateTmux();
    const name = "#(touch x) #{pid} ##[a] #S;";
    const cwd = join(folder, name);
    mkdirSync(cwd);
    const words = [";", "a;", "b\\;", "#{pid}", "$HOME", "", "{", "-t", "é\n"];
    const script = 'printf "%s|" "$PWD" "$ONLY" "$@" > part; mv part "$0"; exec sleep 600';
    const open = (out, extra) =>
      openInTmux({ command: ["sh", "-c", script, out, ...words], cwd, name, env: extra, callerEnv: env });
    expect(await open("first", { ONLY: "#{x};" })).toEqual({ session: "lifesign", pane: "%0" });
    own(Number(tmux("display-message", "-p", "#{pid}")));
    expect(await textOf(join(cwd, "first"))).toBe([cwd, "#{x};", ...words, ""].join("|"));
    expect(await open("second", {})).toEqual({ session: "lifesign", pane: "%1" });
    expect(await textOf(join(cwd, "second"))).toBe([cwd, "", ...words, ""].join("|"));
    expect(tmux("list-windows", "-F", "#{window_name}")).toBe(`${name}\n${name}`);
  });

  test("a caller inside tmux gets the window in its own session", async () => {
    const { start, env, folder } = privateTmux();
    const mine = start("mine");
    start("newer");
    const request = { command: ["sleep", "600"], cwd: folder, name: "n", callerEnv: { ...env, ...variablesOf(mine) } };
    expect(await openInTmux(request)).toMatchObject({ session: "mine" });
    await expect(openInTmux({ ...request, cwd: join(folder, "no") })).rejects.toMatchObject({ code: "NO_SUCH_FOLDER" });
    await expect(openInTmux({ ...request, callerEnv: { PATH: folder } })).rejects.toThrow("tmux is not on the PATH");
  });
});

test.for([
  {
    server: "wezterm-gui",
    client: "wezterm",
    variables: { WEZTERM_PANE: "7", WEZTERM_UNIX_SOCKET: "/socket" },
    called: "/socket cli --no-auto-start activate-pane --pane-id 7",
    written: "/socket cli --no-auto-start send-text --pane-id 7 --no-paste",
  },
  {
    server: "kitty",
    client: "kitten",
    variables: { KITTY_WINDOW_ID: "7", KITTY_LISTEN_ON: "unix:/socket" },
    called: "@ --to=unix:/socket focus-window --match=id:7",
    written: "@ --to=unix:/socket send-text --match=id:7 --stdin",
  },
])(
  "a stand-in for $server is asked to focus, read and write",
  async ({ server, client, variables, called, written }, context) => {
    needs(context, "linux");
    const folder = scratchFolder();
    symlinkSync("/bin/sh", join(folder, server));
    writeFileSync(
      join(folder, client),
      `#!/bin/sh\necho $WEZTERM_UNIX_SOCKET "$@" > ${folder}/called; /bin/cat >> ${folder}/input; echo shown`,
      { mode: 0o755 },
    );
    const script = "sh -c 'echo $$ > pid; exec cat'; :";
    startProcess(join(folder, server), ["-c", script], { cwd: folder, stdio: ["pipe", "ignore", "ignore"] });
    const pane = locatePane(probe, variables, Number(await textOf(join(folder, "pid"))));
    expect(await focusPane(probe, pane, { env: { PATH: folder } })).toEqual({ verdict: "focused" });
    expect(readFileSync(join(folder, "called"), "utf8").trim()).toBe(called);
    expect(await readPane(probe, pane, { env: { PATH: folder } })).toEqual({ verdict: "read", text: "shown" });
    expect(await writeToPane(probe, pane, "\\e é\r", { env: { PATH: folder } })).toBeUndefined();
    expect(readFileSync(join(folder, "called"), "utf8").trim()).toBe(written);
    expect(readFileSync(join(folder, "input"), "utf8")).toBe("\\e é\r");
  },
);
