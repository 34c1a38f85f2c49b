import type { ResourceHistory as Answer } from "@lifesign/client";
import type { Monitor, Resources } from "@lifesign/monitor";

const KEPT = { samples: 240, ms: 3_600_000 };
/** A sample younger than this is reused. */
const CURRENT_MS = 2_000;
const BACKGROUND_EVERY_MS = 15_000;
/** Sampling rests longer as there are more processes, which keeps it near a twentieth of a percent of a core. */
const REST_MS_PER_PROCESS = 1_000;

type Sample = Resources & { at: number };

/** What live sessions have used lately. It is in memory only, and starts again with the daemon. */
export class ResourceHistory {
  #samples = new Map<string, Sample[]>();
  #dueAt = 0;

  constructor(private readonly monitor: Monitor) {}

  /** Samples every live session, if that is due. */
  async sampleAll(): Promise<void> {
    if (performance.now() < this.#dueAt) return;
    const measured = Object.entries(await this.monitor.resources());
    this.#samples = new Map(measured.map(([id, resources]) => [id, this.#extended(id, resources)]));
    const processes = measured.reduce((sum, [, resources]) => sum + resources.processes, 0);
    this.#dueAt = performance.now() + Math.max(BACKGROUND_EVERY_MS, processes * REST_MS_PER_PROCESS);
  }

  async of(id: string): Promise<Answer> {
    let current: Resources | undefined = this.#samples
      .get(id)
      ?.findLast(({ at }) => Math.abs(Date.now() - at) < CURRENT_MS);
    if (!current) {
      current = (await this.monitor.resources([id]))[id];
      if (current) this.#samples.set(id, this.#extended(id, current));
    }
    const history = (this.#samples.get(id) ?? []).map(({ at, cpuPercent, memoryBytes }) => ({
      at: new Date(at).toISOString(),
      cpuPercent,
      memoryBytes,
    }));
    if (!current) return { current: null, history };
    const { cpuPercent, cpuMs, memoryBytes, processes, ports } = current;
    return { current: { cpuPercent, cpuMs, memoryBytes, processes, ports }, history };
  }

  #extended(id: string, resources: Resources): Sample[] {
    const at = Date.now();
    const earlier = (this.#samples.get(id) ?? []).filter((sample) => sample.at < at && at - sample.at < KEPT.ms);
    return [...earlier, { ...resources, at }].slice(-KEPT.samples);
  }
}
