import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createProbe } from "@lifesign/probe";
import { isAlive, macosEnvironment, macosProbeOptions, needs, until, World } from "@lifesign/testkit";
import { expect, onTestFinished } from "vitest";
import { openSupervisor } from "../src/index.js";
import { BaseRig } from "./base-rig.js";
import { BUILT_KEEPERS, buildNative } from "./builds.js";

export const IS_MAC = process.platform === "darwin";
/** The "macos" kinds are the keepers and the probe for macOS, run on Linux with the stand-in of the test kit. */
export const KEEPERS = IS_MAC ? ["portable", "native"] : ["portable", "native", "sanitized", "macos"];
/** The POSIX build follows only the command's process group, so it takes the tests that stay inside one, as does "macos-portable". */
export const WITH_POSIX = IS_MAC ? KEEPERS : [...KEEPERS, "posix", "macos-portable"];

/** A grace or a sleep that no test outlasts. */
export const LONG_MS = 600_000;
export const STUBBORN = "trap '' TERM; echo $$ > ready; exec sleep 600";
/** Drops the job's mark. HOME stays, because the clean-up finds a test's processes by it. */
export const UNMARKED = 'env -i HOME="$HOME" PATH="$PATH"';

/** Runs a command in a session of its own. macOS has no program for that. */
export const SETSID = IS_MAC ? "perl -MPOSIX -e 'setsid; exec @ARGV'" : "setsid";

export function stateOf(pid: number): string | undefined {
  if (IS_MAC) return execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" })[0];
  return readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.[0];
}

export async function pause(pid: number) {
  process.kill(pid, "SIGSTOP");
  await until(`${pid} to pause`, () => stateOf(pid) === "T");
}

/** A supervisor with one kind of keeper, in a scratch folder. Anything that a keeper prints fails the test. */
export class Rig extends BaseRig {
  readonly world = new World();
  readonly folder = this.world.folder;
  readonly options;
  readonly supervisor;

  constructor(context, kind = "native", { oomCounter = false } = {}) {
    super();
    if (!IS_MAC) needs(context, "linux");
    const asMac = kind.startsWith("macos");
    if (asMac) Object.assign(this.world.env, macosEnvironment(context));
    const rebuilt = asMac || kind === "sanitized" || kind === "posix";
    if (rebuilt || (kind === "native" && !existsSync(join(BUILT_KEEPERS, "lifesign-keeper")))) needs(context, "cc");
    const wrapped = rebuilt || oomCounter;
    this.options = {
      directory: this.path("jobs"),
      keeper: kind === "portable" && !wrapped ? "portable" : "native",
      keeperDirectory: wrapped ? this.#wrap(kind, oomCounter) : BUILT_KEEPERS,
    };
    this.supervisor = openSupervisor({ ...this.options, probe: createProbe(asMac ? macosProbeOptions(context) : {}) });
    onTestFinished(async () => {
      await this.supervisor.shutdown({ graceMs: 0, timeoutMs: 20_000 });
      if (!wrapped) return;
      // Leaks are reported as a keeper exits.
      const keepers = this.supervisor.list().jobs.map((job) => job.keeper.pid);
      await until("the keepers to exit", () => !keepers.some(isAlive));
      expect(this.takeKeeperErrors()).toBe("");
    });
  }

  /** A keeper gets no stderr, so a script gives it one, for the reports of both sanitizers. */
  #wrap(kind: string, oomCounter: boolean): string {
    const program = {
      portable: () => [process.execPath, join(BUILT_KEEPERS, "portable.cjs")],
      native: () => [join(BUILT_KEEPERS, "lifesign-keeper")],
      sanitized: () => [buildNative("--sanitize")],
      macos: () => [buildNative("--variant", "darwin-on-linux", "--sanitize")],
      "macos-portable": () => [process.execPath, join(this.world.env.LIFESIGN_KEEPER_DIR, "portable.cjs")],
      posix: () => [buildNative("--variant", "other")],
    }[kind]();
    const args = oomCounter ? `"\${@:1:6}" "${this.path("oom-counter")}"` : '"$@"';
    const words = program.map((word) => `"${word}"`).join(" ");
    const script = `#!/bin/bash\nexec -a lifesign-keeper ${words} ${args} 2>> "${this.path("keeper-errors")}"\n`;
    mkdirSync(this.path("keepers"));
    writeFileSync(this.path("keepers", "lifesign-keeper"), script, { mode: 0o755 });
    writeFileSync(this.path("keeper-errors"), "");
    return this.path("keepers");
  }

  takeKeeperErrors(): string {
    const text = readFileSync(this.path("keeper-errors"), "utf8");
    writeFileSync(this.path("keeper-errors"), "");
    return text;
  }

  pidIn(name: string): Promise<number> {
    return this.world.pidIn(name);
  }

  /** The options that start a shell script, or an argv. */
  recipe(script: string | string[], options = {}) {
    const command = typeof script === "string" ? ["sh", "-c", script] : script;
    return { command, cwd: this.folder, env: this.world.env, ...options };
  }

  /** Waits until the job's report has a field, and gives the report. */
  reports(job, field: string) {
    return until(`a report of ${field}`, () => [this.supervisor.observe(job).report].find((report) => report?.[field]));
  }

  /** Runs a program outside any job, and gives the JSON that it prints. */
  async outside([program, ...args]: string[], env = {}) {
    const options = { cwd: this.folder, env: { ...this.world.env, ...env } };
    return JSON.parse((await promisify(execFile)(program, args, options)).stdout);
  }
}
