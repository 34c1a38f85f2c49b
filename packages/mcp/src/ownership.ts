import { randomBytes } from "node:crypto";
import type { Monitor, Session } from "@lifesign/monitor";

/** Whose jobs a call starts, and so which it may stop. */
export interface Ownership {
  /** False if the owner was made up for this server, because neither a session nor an option names one. */
  isKnown: boolean;
  /** The owner of a job that is about to start. */
  claim(): string;
  /** A test of whether a session is the caller's own job. */
  test(): (session: Session) => boolean;
}

/** Finds the owner for each call of one server. */
export class Owners {
  readonly #monitor: Monitor;
  readonly #given: string | undefined;
  readonly #fallback = `mcp-${randomBytes(6).toString("hex")}`;
  readonly #used = new Set<string>();

  constructor(monitor: Monitor, given?: string) {
    this.#monitor = monitor;
    this.#given = given;
  }

  /**
   * Asked anew each time: an agent starts its servers before its first hook, and keeps them when it clears a session.
   * Codex runs many conversations in one process, and names the calling one in the call's `_meta`.
   */
  async forCall(meta: Record<string, unknown> = {}): Promise<Ownership> {
    const conversationId = [meta.sessionId, meta.threadId].find((id) => typeof id === "string");
    const owner = this.#given ?? (await this.#callingSession(conversationId)) ?? this.#fallback;
    return {
      isKnown: owner !== this.#fallback,
      claim: () => {
        this.#used.add(owner);
        return owner;
      },
      test: () => (session) =>
        session.kind === "job" && session.owner !== null && (session.owner === owner || this.#used.has(session.owner)),
    };
  }

  async #callingSession(conversationId: string | undefined): Promise<string | null> {
    const known = this.#monitor.defaultOwner(conversationId);
    if (known) return known;
    // An agent without hooks gets its session when a listing finds it.
    await this.#monitor.list({ kind: "agent", states: ["running"] });
    return this.#monitor.defaultOwner(conversationId);
  }
}
