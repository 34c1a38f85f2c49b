import assert from "node:assert/strict";
import { DISTURBANCES, ENDINGS } from "./actions.js";
import type { Dice } from "./dice.js";
import { Job, type Stage } from "./job.js";
import { now } from "./kernel.js";
import { playSeries } from "./series.js";
import { chooseShape } from "./shapes.js";

const JOBS_PER_SERIES = 16;

/** Plays one job after another. Several lanes run at once on one store, each as the owner of its jobs. */
export class Lane {
  readonly #kept = new Set<Job>();

  constructor(private readonly owner: string) {}

  async play(stage: Stage, name: string, dice: Dice): Promise<void> {
    if (stage.keeper === "native" && dice.oneIn(JOBS_PER_SERIES))
      return playSeries(stage, name, dice).catch((error) => void stage.model.failures.push(`${name}: ${error}`));
    const shape = chooseShape(dice, stage.keeper === "native");
    let job = new Job(stage, shape, name);
    try {
      await job.started(await this.#start(job, name));
      while (!shape.endsAs) {
        for (let left = dice.below(4); left > 0; left--) {
          await this.#act(job, dice, DISTURBANCES);
          await job.look();
        }
        if (dice.oneIn(4)) await this.#prune(job);
        if (!dice.oneIn(8)) break;
        job = await this.#restart(job);
      }
      if (!shape.endsAs) await this.#act(job, dice, ENDINGS);
      await job.ended();
      this.#kept.add(job);
    } catch (error) {
      stage.model.failures.push(`${name} (${job.truth.story.join(", ")}): ${error}`);
    }
  }

  async #start(job: Job, name: string): Promise<string> {
    const env = { PATH: process.env.PATH, LEDGER: job.stage.ledger };
    const options = { ...job.shape.options, name, env, cwd: "/", owner: this.owner };
    try {
      return (await job.ask((monitor) => monitor.run(options))).id;
    } catch (error) {
      const { code, jobId } = error as { code?: string; jobId?: string };
      if (job.shape.kind === "missing" && code === "START_FAILED" && jobId) return jobId;
      throw error;
    }
  }

  #act(job: Job, dice: Dice, actions: typeof ENDINGS): Promise<unknown> {
    const [name, action] = dice.pick(Object.entries(actions));
    job.note(name);
    return action(job, dice);
  }

  async #restart(old: Job): Promise<Job> {
    old.note("restart");
    old.willEnd(old.shape.whenStopped ?? "");
    const job = new Job(old.stage, old.shape, old.id);
    const { id } = await job.ask((monitor) => monitor.restart(old.id));
    old.truth.is("ended");
    await old.ended();
    this.#kept.add(old);
    await job.started(id);
    return job;
  }

  /** Must take exactly the lane's ended jobs, and spare the live one. */
  async #prune(live: Job): Promise<void> {
    const { monitor, model } = live.stage;
    live.note("prune");
    const from = now();
    for (const { truth } of this.#kept) truth.listed.to = from;
    const { removed } = await monitor.prune({ owner: this.owner });
    model.judge({ from, to: now(), sessions: removed });
    const ids = (jobs: Iterable<{ id: string }>) => [...jobs].map(({ id }) => id).sort();
    assert.deepEqual(ids(removed), ids(this.#kept));
    this.#kept.clear();
  }
}
