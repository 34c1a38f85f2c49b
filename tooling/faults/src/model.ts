import type { Session, State } from "@lifesign/monitor";
import { HANG_MS, now, type Process } from "./kernel.js";

/** What one reader was told, at some moment between `from` and `to`. */
export interface Sighting {
  from: number;
  to: number;
  sessions: Session[];
}

/** What is true of one job, from what the run did to it and from the kernel. */
export class Truth {
  /** How it may end, each as `outcome code-or-signal`. There are two only where the run made a race on purpose. */
  results: string[] = [];
  processes: Process[] = [];
  /** A listing between these two times must have it. */
  listed = { from: Number.POSITIVE_INFINITY, to: Number.POSITIVE_INFINITY };
  readonly story: string[] = [];
  readonly #timeline: { at: number; states: State[] }[] = [];
  #firstEnding: string | undefined;

  /** From now on it is in one of these states. Widened before each action, and narrowed once the kernel confirms it. */
  is(...states: State[]): void {
    this.#timeline.push({ at: now(), states });
  }

  /** It has always been in one of these states. */
  was(...states: State[]): void {
    this.#timeline.push({ at: 0, states });
  }

  /** Why a verdict is false, if it is. */
  objection(session: Session, { from, to }: Sighting): string | undefined {
    const spans = this.#timeline.filter(({ at }, i) => at <= to && (this.#timeline[i + 1]?.at ?? to) >= from);
    const possible = new Set(spans.flatMap(({ states }) => states));
    if (!possible.has(session.state)) return `it was ${[...possible].join(" or ")}, not ${session.state}`;
    const result = `${session.outcome} ${[session.exitCode, session.signal].filter((part) => part !== null).join(" ")}`;
    if (session.state !== "ended") return result === "null " ? undefined : `it has not ended, yet has ${result}`;

    const alive = this.processes.find(({ state }) => state);
    if (alive) return `it is said to have ended, but PID ${alive.pid} is alive`;
    if (!this.results.includes(result.trim())) return `its result is ${this.results.join(" or ")}, not ${result}`;
    const ending = `${result} at ${session.endedAt}`;
    this.#firstEnding ??= ending;
    return ending === this.#firstEnding ? undefined : `its result changed from ${this.#firstEnding} to ${ending}`;
  }
}

/** Holds every verdict against the truth, and counts. */
export class Model {
  readonly counts: Record<string, number> = {};
  readonly failures: string[] = [];
  readonly #jobs = new Map<string, Truth>();
  /** The jobs that a listing may still have to have. */
  readonly #listed = new Map<string, Truth>();
  /** How the attempts of each series may end, by its name. */
  readonly #series = new Map<string, string[]>();

  /** The key is known before the start: a job's name or, for a restart, the id of the job that it replaces. */
  add(key: string): Truth {
    const truth = new Truth();
    this.#jobs.set(key, truth);
    this.#listed.set(key, truth);
    return truth;
  }

  /** A job whose attempts the daemon makes, so that they are not known before they are seen. */
  addSeries(name: string, results: string[]): void {
    this.#series.set(name, results);
  }

  #keyOf({ id, restartOf, name }: Session): string {
    return this.#series.has(name ?? "") ? id : (restartOf ?? name ?? "");
  }

  #truthOf(session: Session): Truth | undefined {
    const results = this.#series.get(session.name ?? "");
    if (results && !this.#jobs.has(session.id)) {
      const truth = Object.assign(new Truth(), { results });
      truth.was("queued", "starting", "running", "stopping", "ended");
      this.#jobs.set(session.id, truth);
    }
    return this.#jobs.get(this.#keyOf(session));
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  judge(sighting: Sighting): void {
    for (const session of sighting.sessions) {
      this.count("verdicts");
      if (session.state === "unknown") this.count("verdicts of unknown");
      const truth = this.#truthOf(session);
      const objection = truth ? truth.objection(session, sighting) : "no such job was started";
      if (objection)
        this.failures.push(`${session.name} (${truth?.story.join(", ")}): ${objection}. ${session.reason}`);
    }
  }

  /** A complete listing must also have each job, once. */
  judgeListing(sighting: Sighting): void {
    this.count("listings");
    this.judge(sighting);
    const keys = new Set(sighting.sessions.map((session) => this.#keyOf(session)));
    if (keys.size < sighting.sessions.length) this.failures.push("A listing has two sessions for one job.");
    for (const [key, { listed, story }] of this.#listed) {
      if (listed.to < sighting.from - HANG_MS) this.#listed.delete(key);
      const due = listed.from < sighting.from && sighting.to < listed.to;
      if (due && !keys.has(key)) this.failures.push(`${key} (${story.join(", ")}): a listing left it out.`);
    }
  }
}
