import assert from "node:assert/strict";
import { join } from "node:path";
import type { Monitor, Session } from "@lifesign/monitor";
import { now, Process, readOr, until } from "./kernel.js";
import type { Model, Truth } from "./model.js";
import { OUTPUT, QUEUES, type Shape } from "./shapes.js";

export interface Stage {
  monitor: Monitor;
  keeper: "native" | "portable";
  model: Model;
  ledger: string;
  /** The commands that were last seen to run in each queue. */
  queues: Map<string, Process[]>;
}

/** One real job, together with the truth about it. */
export class Job {
  id = "";
  paused = false;
  orphaned = false;
  readonly truth: Truth;
  #keeper: Process | undefined;

  constructor(
    readonly stage: Stage,
    readonly shape: Shape,
    key: string,
  ) {
    this.truth = stage.model.add(key);
    this.note("jobs", shape.kind);
    const { queue, delayMs, tty } = shape.options;
    if (queue) this.note("jobs through a queue");
    if (delayMs) this.note("jobs after a delay");
    if (tty) stage.model.count("jobs with a terminal");
    const waiting = queue || delayMs ? (["queued"] as const) : [];
    if (!shape.endsAs) this.truth.is(...waiting, "starting", "running");
    else this.truth.is(...waiting, "starting", "running", "stopping", "ended");
    this.truth.results = shape.endsAs ? [shape.endsAs] : [];
  }

  get leader(): Process {
    return this.truth.processes[0] ?? assert.fail("It has not started.");
  }

  get keeper(): Process {
    return this.#keeper ?? assert.fail("It has not started.");
  }

  note(counted: string, told = counted): void {
    this.stage.model.count(counted);
    this.truth.story.push(told);
  }

  /** Asks the product, and has the model judge the answer. */
  async ask(question: (monitor: Monitor) => Promise<Session>): Promise<Session> {
    const from = now();
    const session = await question(this.stage.monitor);
    this.stage.model.judge({ from, to: now(), sessions: [session] });
    return session;
  }

  look(): Promise<Session> {
    return this.ask((monitor) => monitor.show(this.id));
  }

  /** Learns its processes from the ledger, and waits until it is idle. */
  async started(id: string): Promise<void> {
    this.id = id;
    this.truth.listed.from = now();
    if (this.shape.endsAs) return;
    const line = await until("it to sign the ledger", () => this.#signatures()[0]);
    const [leader, keeper, ...children] = line
      .split(" ")
      .map((pid) => Process.at(Number(pid)) ?? assert.fail(`Nothing should have ended PID ${pid}.`));
    assert(leader && keeper);
    this.truth.processes = [leader, ...children];
    this.#keeper = keeper;
    this.#checkQueueLimit(leader);
    const named = ({ pid }: Process) => readOr(`/proc/${pid}/comm`, "") === "sleep\n";
    await until("it to idle", () => children.every(named) && this.truth.processes.every(({ state }) => state === "S"));
    // A job is `starting` until its keeper has confirmed the start, which can be after the command has begun.
    await until("its keeper to confirm the start", async () => (await this.look()).state !== "starting");
    this.truth.is("running");
  }

  /** Call before doing what ends it. Without a keeper nobody sees how, and a dying process can be in doubt. */
  willEnd(...results: string[]): void {
    this.truth.results = this.orphaned ? ["lost"] : results;
    const before = this.paused ? (["paused", "running"] as const) : (["running"] as const);
    this.truth.is(...before, this.orphaned ? "unknown" : "stopping", "ended");
  }

  async stop(): Promise<void> {
    await this.ask(async (monitor) => {
      const { verdict, session } = await monitor.stop(this.id);
      assert.deepEqual([verdict, session.state], ["stopped", "ended"], `The stop was not confirmed. ${session.reason}`);
      return session;
    });
  }

  /** Waits for the end, and checks that it ran once and that its output was kept. */
  async ended(): Promise<void> {
    const { state, outcome } = await this.ask((monitor) => monitor.wait(this.id, { timeoutMs: 120_000 }));
    assert.equal(state, "ended", "It did not end.");
    this.truth.is("ended");
    this.stage.model.count(`outcome ${outcome}`);

    const runs = this.#signatures().length;
    const allowed = { missing: [0], "times out": [0, 1] }[this.shape.kind] ?? [1];
    assert(allowed.includes(runs), `It ran ${runs} times.`);
    let output = "";
    for await (const item of (await this.stage.monitor.log(this.id)).read()) {
      output += item.type === "chunk" ? Buffer.from(item.bytes).toString() : "[gap]";
    }
    assert(runs === 0 || this.orphaned ? OUTPUT.startsWith(output) : output === OUTPUT, `Its log is "${output}".`);
  }

  #checkQueueLimit(leader: Process): void {
    const { queue } = this.shape.options;
    if (!queue) return;
    const running = [...(this.stage.queues.get(queue) ?? []), leader].filter(({ state }) => state);
    this.stage.queues.set(queue, running);
    assert(running.length <= QUEUES.limit, `${running.length} jobs of the queue ${queue} run at once.`);
  }

  #signatures(): string[] {
    return readOr(join(this.stage.ledger, this.id), "").split("\n").slice(0, -1);
  }
}
