import { randomBytes } from "node:crypto";
import type { Monitor, Session } from "@lifesign/monitor";

/** Whose jobs a server starts, and so which it may stop. */
export class Ownership {
  readonly #monitor: Monitor;
  readonly #given: string | undefined;
  readonly #fallback = `mcp-${randomBytes(6).toString("hex")}`;
  readonly #used = new Set<string>();

  constructor(monitor: Monitor, given?: string) {
    this.#monitor = monitor;
    this.#given = given;
  }

  /** Asked anew each time: an agent starts its servers before its first hook, and keeps them when it clears a session. */
  #current(): string {
    return this.#given ?? this.#monitor.defaultOwner() ?? this.#fallback;
  }

  /** The owner of a job that is about to start. */
  claim(): string {
    const owner = this.#current();
    this.#used.add(owner);
    return owner;
  }

  /** A test of whether a session is this server's own job, as of now. */
  test(): (session: Session) => boolean {
    const owners = new Set([...this.#used, this.#current()]);
    return ({ kind, owner }) => kind === "job" && owner !== null && owners.has(owner);
  }
}
