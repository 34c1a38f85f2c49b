// Runs the probe's program, whose source is in native/, and types its answers.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { nativeProgram } from "@lifesign/internal/native-program";
import { ownNativeFolder } from "@lifesign/internal/own-package";
import { tryParseJson } from "@lifesign/internal/parse-json";
import type { Listener } from "../listeners.js";
import { unknown } from "../system.js";
import type { ProbeOptions, RunProgram, Unknown, Usage } from "../types.js";

const PROTOCOL_VERSION = "1";
const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** A command line on Windows holds 32,767 characters. */
const PIDS_PER_RUN = 2000;

/** What each query tells of one process. */
export interface Facts {
  processes: {
    parent: number;
    group: number;
    /** -1 where there is none. */
    session: number;
    start: string;
    startedAt: number;
    name: string;
    zombie: boolean;
    paused: boolean;
  };
  launches: { command: string[] | null; environment: string[] | null; cwd: string | null };
  usage: Usage;
  listeners: { listeners: Listener[] };
  files: { paths: string[] };
  terminals: { terminal?: { device: string; path: string | null; foreground: boolean } };
}

/** `code` is the system's number for the cause of `failed`. */
export type Refusal = { error: "missing" | "denied" | "failed"; code?: number };

export type Answer<Query extends keyof Facts> = { pid: number } & ((Facts[Query] & { error?: undefined }) | Refusal);

export interface ProbeProgram {
  scope(): { machine: string | null; boot: string | null } | Unknown;
  /** The answers by PID. Without `pids`, about every process. */
  ask<Query extends keyof Facts>(query: Query, pids?: readonly number[]): Map<number, Answer<Query>> | Unknown;
}

const runProgram: RunProgram = (program, args, options) =>
  execFileSync(program, args, {
    ...options,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
    // On Windows this spares the start of a hidden console, which takes longer than the program.
    ...(process.platform === "win32" && { detached: true }),
  });

export function openProgram({ run = runProgram, programDirectory }: ProbeOptions): ProbeProgram {
  const directory =
    programDirectory ?? (process.env.LIFESIGN_PROBE_DIR || ownNativeFolder("@lifesign/probe", import.meta.url));
  const program = directory && nativeProgram(resolve(directory), "lifesign-probe");

  function records<T>(args: string[]): T[] | Unknown {
    if (!program) return unknown("probe-failed", "the probe's program is not in this bundle: set LIFESIGN_PROBE_DIR");
    try {
      const parsed = tryParseJson(run(program, [PROTOCOL_VERSION, ...args], { env: {}, timeout: TIMEOUT_MS }));
      // No query has an empty answer: even a listing holds the program itself.
      if (Array.isArray(parsed) && parsed.length > 0) return parsed;
      return unknown("probe-failed", `the output of ${program} is not in the expected form`);
    } catch (error) {
      // It could not start or timed out (code), it failed (status), or it was killed (signal).
      const { code, status, signal } = error as { code?: string; status?: number | null; signal?: string | null };
      const cause = code ?? signal ?? (typeof status === "number" ? `exit code ${status}` : undefined);
      if (cause === undefined) throw error;
      return unknown("probe-failed", `${program} failed with ${cause}`);
    }
  }

  return {
    scope() {
      const found = records<{ machine: string | null; boot: string | null }>(["scope"]);
      return Array.isArray(found) ? { machine: found[0]?.machine ?? null, boot: found[0]?.boot ?? null } : found;
    },
    ask<Query extends keyof Facts>(query: Query, pids?: readonly number[]) {
      const answers = new Map<number, Answer<Query>>();
      for (let from = 0; from < (pids?.length ?? 1); from += PIDS_PER_RUN) {
        const found = records<Answer<Query>>([query, ...(pids?.slice(from, from + PIDS_PER_RUN) ?? []).map(String)]);
        if (!Array.isArray(found)) return found;
        for (const answer of found) answers.set(answer.pid, answer);
      }
      return answers;
    },
  };
}
