import type { Client, Session, SessionQuery } from "@lifesign/client";
import { count } from "../words/text.js";

const PAGE = 1000;
const MOST = 10_000;

export interface Listing {
  sessions: Session[];
  warnings: string[];
}

/** Every page of a list. A session may move between pages meanwhile, and is then kept once. */
export async function listAll(client: Client, query: SessionQuery, signal: AbortSignal): Promise<Listing> {
  const sessions = new Map<string, Session>();
  for (let offset = 0; ; ) {
    const { nextOffset, total, warnings, ...page } = await client.list({ ...query, offset, limit: PAGE }, { signal });
    for (const session of page.sessions) sessions.set(session.id, session);
    if (nextOffset !== null && nextOffset < MOST) {
      offset = nextOffset;
      continue;
    }
    if (nextOffset !== null) warnings.push(`This page leaves out the oldest ${count(total - nextOffset, "session")}.`);
    return { sessions: [...sessions.values()], warnings };
  }
}
