import type { SessionRecord } from "@lifesign/store";

interface Place {
  id: string;
  queue: string;
  priority: number;
  createdAt: number;
  /** Tells apart the jobs of one millisecond. */
  arrival: number;
}

const isBefore = (a: Place, b: Place) =>
  (b.priority - a.priority || a.createdAt - b.createdAt || a.arrival - b.arrival) < 0;

/** The index of a place in a queue, or of where it belongs. */
function indexIn(queue: readonly Place[], place: Place): number {
  let low = 0;
  for (let high = queue.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isBefore(queue[middle] as Place, place)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The jobs of each queue in the order in which `planPolicies` starts them: by priority, and then oldest first. */
export class QueueOrder {
  readonly #places = new Map<string, Place>();
  readonly #queues = new Map<string, Place[]>();
  #arrivals = 0;

  get queues(): string[] {
    return [...this.#queues.keys()];
  }

  head(queue: string, count: number): string[] {
    return (this.#queues.get(queue) ?? []).slice(0, count).map(({ id }) => id);
  }

  /** A job that has a place keeps it. */
  add(queue: string, { id, createdAt }: SessionRecord, priority: number): void {
    if (this.#places.has(id)) return;
    const place = { id, queue, priority, createdAt, arrival: this.#arrivals++ };
    const others = this.#queues.get(queue) ?? [];
    others.splice(indexIn(others, place), 0, place);
    this.#queues.set(queue, others);
    this.#places.set(id, place);
  }

  /** False if it had no place. */
  remove(id: string): boolean {
    const place = this.#places.get(id);
    const others = place && this.#queues.get(place.queue);
    if (!others) return false;
    others.splice(indexIn(others, place), 1);
    if (others.length === 0) this.#queues.delete(place.queue);
    return this.#places.delete(id);
  }
}
