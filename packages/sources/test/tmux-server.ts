import { execFileSync } from "node:child_process";
import { cleanEnvironment, isAlive, scratchFolder } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

/** A tmux that only this test can reach. Each server that `start` brings up is killed when the test ends. */
export function privateTmux() {
  const folder = scratchFolder();
  const env = { ...cleanEnvironment(folder), TMUX_TMPDIR: folder, SHELL: "/bin/sh" };
  const tmux = (...args) => execFileSync("tmux", ["-u", ...args], { env, encoding: "utf8" }).replace(/\n$/, "");
  const own = (pid) => {
    onTestFinished(() => void (isAlive(pid) && process.kill(pid, "SIGKILL")));
    return pid;
  };
  function start(name, command = "exec sleep 600", ...flags) {
    const format = "#{pid} #{pane_pid} #{pane_id} #{socket_path}";
    const row = tmux("new-session", "-d", "-P", "-F", format, "-s", name, ...flags, command);
    const [server, pid, pane, socket] = row.split(" ");
    return { server: own(Number(server)), pid: Number(pid), pane, socket };
  }
  return { folder, env, tmux, start, own };
}
