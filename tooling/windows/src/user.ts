import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

const MODULES = join(process.env.INSTALLED_IN ?? "", "node_modules");
export const INSTALLED = join(MODULES, "lifesign", "dist", "lifesign.js");
export const KEEPER = join(MODULES, "@lifesign/supervisor/dist/keeper", `win32-${process.arch}`, "lifesign-keeper.exe");

/** Variables for a command that calls `fetch`. */
export const FETCHING = {
  WINEPREFIX: process.env.WINEPREFIX,
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL("no-keep-alive.cjs", import.meta.url)))}`,
};

export const IDLE = "setInterval(() => {}, 1e6)";

/** Someone who has installed the command from its tarballs, and has not chosen a state folder. */
export class User extends World {
  override readonly home = join(this.env.LOCALAPPDATA ?? "", "lifesign");

  constructor() {
    super();
    // Windows spells it so, and a copy of the environment keeps the spelling.
    this.env.Path = this.env.PATH ?? "";
    for (const name of ["PATH", "LIFESIGN_HOME"]) delete this.env[name];
    onTestFinished(async () => {
      await Promise.all([this.cli(["stop", "--all", "--grace", "0s"]), this.cli(["daemon", "stop"])]);
    });
  }

  override spawn(args: string[], { cwd = this.folder, env }: Parameters<World["spawn"]>[1] = {}) {
    return spawn(process.execPath, [INSTALLED, ...args], { cwd, env: { ...this.env, ...env } });
  }

  /** Starts a script for Node as a job, and gives its id. */
  override async run(script: string, ...flags: string[]): Promise<string> {
    return (await this.ok("run", ...flags, "--", "node", "-e", script)).trim();
  }

  /** Writes a file below the user's folder, and gives its path. */
  write(name: string, text: string): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }
}
