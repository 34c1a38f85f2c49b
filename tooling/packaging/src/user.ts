import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent, World } from "@lifesign/testkit";
import { expect, inject } from "vitest";
import { type RunOptions, run } from "./run.js";

/** Someone with a home of their own, who installs the command and calls it as a shell would. */
export class User extends World {
  /** The installed `lifesign`. */
  command = "";

  override spawn(args: string[]) {
    return spawn(this.command, args, { cwd: this.folder, env: this.env });
  }

  install(program: string, args: string[], { cwd = this.folder, env }: Partial<RunOptions> = {}): Promise<string> {
    return run(program, args, { cwd, env: { ...inject("installing"), PATH: this.env.PATH, ...env } });
  }

  async finding(name: string): Promise<{ status: string; detail: string } | undefined> {
    const { checks } = JSON.parse((await this.cli(["doctor", "--json"])).stdout);
    return checks.find((check: { name: string }) => check.name === name);
  }

  hookCommand(event: string): string {
    const { hooks } = JSON.parse(readFileSync(join(this.folder, ".claude", "settings.json"), "utf8"));
    return hooks[event][0].hooks[0].command;
  }

  /** Fires Claude Code's installed Stop hook, which must be silent and exit 0. */
  async fireHook(conversation: string, PATH = ""): Promise<void> {
    const input = JSON.stringify({ session_id: conversation, hook_event_name: "Stop" });
    const env = { ...this.env, PATH };
    const result = spawnSync("/bin/sh", ["-c", this.hookCommand("Stop")], { input, env, encoding: "utf8" });
    expect(result).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }

  async expectJobsToRun(keeper: "native" | "portable"): Promise<void> {
    const id = await this.run("echo compiling; exit 3");
    expect((await this.cli(["wait", id])).code).toBe(3);
    expect(await this.ok("logs", id)).toBe("compiling\n");
    expect(JSON.parse(readFileSync(join(this.home, "jobs", id, "job.json"), "utf8")).keeperKind).toBe(keeper);
  }

  /** Only the native recorder writes a `.call` file. */
  async expectToolCallsToBeRecorded(): Promise<void> {
    await this.ok("setup", "claude");
    // The agent needs more of the usual programs than an installer does.
    const agent = new StandInAgent(this).start({ PATH: `${this.env.PATH}:${process.env.PATH}` });
    for (const event of ["UserPromptSubmit", "PreToolUse"]) {
      const payload = JSON.stringify({ session_id: agent.conversationId, hook_event_name: event, tool_name: "Bash" });
      const script = `echo '${payload}' | { ${this.hookCommand(event)}\n}`;
      expect(await agent.shell(script)).toEqual({ code: 0, output: "" });
    }
    expect(readdirSync(join(this.home, "spool"))).toEqual([expect.stringMatching(/\.call$/)]);
  }

  async expectDashboard(): Promise<void> {
    const { url } = await this.json("daemon", "status");
    const page = await (await fetch(String(url))).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? "/assets/none", String(url)));
    expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
    await script.arrayBuffer();
  }

  /** Uses each part that lives outside the command's own bundle. */
  async expectAllToWork(): Promise<void> {
    await this.expectJobsToRun("native");
    await this.ok("daemon", "start");
    await this.expectDashboard();
    await this.ok("daemon", "stop");
    await this.expectToolCallsToBeRecorded();
    const mcp = this.spawn(["mcp"]);
    mcp.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`);
    const [answer] = await Promise.race([once(mcp.stdout, "data"), once(mcp, "close")]);
    mcp.stdin.end();
    expect(JSON.parse(String(answer))).toMatchObject({ id: 1 });
  }
}
