import { createHash } from "node:crypto";

/** Seeded choices. Each job has its own dice, so its script does not depend on how the jobs interleave. */
export class Dice {
  #rolls = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return (
      createHash("sha256")
        .update(`${this.seed}/${this.#rolls++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}
