import type { SessionRecord } from "@lifesign/store";
import { watchOf } from "../sources/watch.js";

/** Another program must be asked about it. */
export const isRemote = (record: SessionRecord) => Boolean(record.details.nomad || watchOf(record)?.target);

/** A server that hangs must not hold up the jobs, so this runs beside their look. The next one takes up what it found. */
export class RemoteLook {
  #underWay: Promise<void> | undefined;
  #found: { warnings: string[]; failure?: unknown } = { warnings: [] };

  get finished(): Promise<void> | undefined {
    return this.#underWay;
  }

  /** Does nothing while one is under way. */
  begin(look: (warnings: Set<string>) => Promise<void>): void {
    this.#underWay ??= this.#run(look);
  }

  /** Throws the last look's failure once. Its warnings last for as long as a remote session lives. */
  take(live: ReadonlyMap<string, SessionRecord>): string[] {
    const { warnings, failure } = this.#found;
    this.#found = { warnings: warnings.length > 0 && [...live.values()].some(isRemote) ? warnings : [] };
    if (failure) throw failure;
    return warnings;
  }

  async #run(look: (warnings: Set<string>) => Promise<void>): Promise<void> {
    const warnings = new Set<string>();
    try {
      await look(warnings);
      this.#found = { warnings: [...warnings] };
    } catch (failure) {
      this.#found = { warnings: [], failure };
    }
    this.#underWay = undefined;
  }
}
