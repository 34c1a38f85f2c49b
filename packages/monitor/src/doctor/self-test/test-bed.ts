import { setTimeout as sleep } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";
import type { Identity, Probe } from "@lifesign/probe";
import type { StartedJob, StartOptions, Supervisor } from "@lifesign/supervisor";

const POLL_MS = 20;
/** Ends a script that has escaped every stop, so that a failed test leaves nothing behind for long. */
export const LINGER = "setTimeout(() => {}, 60000);";

/** A promise of the keeper's or the probe's was not kept. The message is a sentence. */
export class BrokenPromise extends Error {}

export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (isDeepStrictEqual(actual, expected)) return;
  const show = (value: unknown) => inspect(value, { breakLength: Number.POSITIVE_INFINITY, maxStringLength: 200 });
  throw new BrokenPromise(`Expected ${what} to be ${show(expected)}, but got ${show(actual)}.`);
}

/** What one check runs its jobs with. Every job is a script for this very Node, which each system has. */
export class TestBed {
  /** What the check is doing, for the report if it runs out of time. */
  awaited = "the job to start";

  constructor(
    readonly supervisor: Supervisor,
    readonly probe: Probe,
    readonly folder: string,
    readonly keeper: "native" | "portable",
    readonly signal: AbortSignal,
  ) {}

  start(script: string, options: Partial<StartOptions> = {}): Promise<StartedJob> {
    // None of the user's settings for Node. Windows cannot start it without SystemRoot.
    const needed = ["PATH", "LD_LIBRARY_PATH", "SystemRoot"].flatMap((name) =>
      process.env[name] ? [[name, process.env[name]]] : [],
    );
    const env = { ...Object.fromEntries(needed), ELECTRON_RUN_AS_NODE: "1" };
    const command = [process.execPath, "-e", script];
    return this.supervisor.start({ command, cwd: this.folder, env, graceMs: 500, ...options });
  }

  async until<T>(awaited: string, find: () => T | Promise<T>): Promise<NonNullable<T>> {
    this.awaited = awaited;
    for (;;) {
      const found = await find();
      if (found) return found;
      await sleep(POLL_MS, undefined, { signal: this.signal });
    }
  }

  async end(job: StartedJob) {
    this.awaited = "the job to end";
    return (await this.supervisor.wait(job, { signal: this.signal })).report;
  }

  /** Only the whole test's timeout bounds it, since the other checks can hold this process up for seconds. */
  async send(job: StartedJob, text: string, { eof = false } = {}): Promise<void> {
    await this.supervisor.send(job, text, { eof, timeoutMs: 2 ** 31 - 1, signal: this.signal });
  }

  async stop(job: StartedJob): Promise<void> {
    this.awaited = "the stop";
    expectEqual("the stop's result", await this.supervisor.stop(job, { signal: this.signal }), { verdict: "stopped" });
  }

  async output(job: StartedJob, stream: "stdout" | "stderr" = "stdout"): Promise<string> {
    const pieces: Buffer[] = [];
    for await (const item of this.supervisor.log(job).read({ stream })) {
      if (item.type === "chunk") pieces.push(Buffer.from(item.bytes));
    }
    return Buffer.concat(pieces).toString();
  }

  /** Waits for the job to print `<LABEL=VALUE>`, and gives the value. */
  async printed(job: StartedJob, label: string): Promise<string> {
    const find = async () => {
      const { presence } = this.supervisor.observe(job);
      const value = new RegExp(`<${label}=(.+?)>`).exec(await this.output(job))?.[1];
      if (value === undefined && presence === "absent")
        expectEqual("the job's last words", await this.output(job, "stderr"), `its ${label}`);
      return value;
    };
    return this.until(`the job to print its ${label}`, find);
  }

  identify(pid: number): Identity {
    const found = this.probe.identify(pid);
    if (found.verdict === "alive") return found.identity;
    throw new BrokenPromise(`A running process was not identified: ${JSON.stringify(found)}.`);
  }

  gone(what: string, identity: Identity): Promise<unknown> {
    return this.until(`${what} to be gone`, () => this.probe.check(identity).verdict === "gone");
  }
}
