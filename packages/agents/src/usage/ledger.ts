import { isSystemError } from "@lifesign/internal/system-error";
import type Database from "@lifesign/sqlite";
import { AgentError } from "../errors.js";
import type { Agent, Conversation } from "../types.js";
import { groupCalls, groupConversation, OF_CONVERSATION, PROMPT } from "./call-groups.js";
import { copyOfLedger, discardIfDamaged, isDatabaseError, openLedgerFile } from "./ledger-file.js";
import type { PriceList } from "./prices.js";
import type { TokenCounts, UsageBatch } from "./types.js";

/** Calls of one agent and model, in one folder, within a quarter of an hour. No time zone has a day that splits one. */
export interface UsageGroup extends TokenCounts {
  agent: string;
  model: string;
  cwd: string | null;
  at: number;
  /** An estimate in US dollars. Null if the model's price is not known. */
  cost: number | null;
}

/** Times are epoch milliseconds: `since` is included, and `until` is not. */
export type UsageSelection = { agent: string; conversationId: string } | { since?: number; until?: number };

const SAVE_EVERY_CALLS = 5_000;

// A fork of a conversation repeats its parent's calls. Those copies count for the fork, and not in totals.
const ADD_CALL = `
  INSERT INTO calls VALUES (@agent, @conversationId, @id, @at, @model, @cwd, @aside,
    @input, @output, @cacheRead, @cacheWrite, @cacheWriteHour, EXISTS (SELECT 1 FROM calls WHERE agent = @agent AND id = @id))
  ON CONFLICT DO UPDATE SET input = @input, output = @output,
    cacheRead = @cacheRead, cacheWrite = @cacheWrite, cacheWriteHour = @cacheWriteHour
  WHERE @input + @output + @cacheRead + @cacheWrite > input + output + cacheRead + cacheWrite`;

/** Each call that was found in agents' transcripts, and how far each transcript has been read. It holds no text of theirs. */
export class UsageLedger {
  /** A sentence for each file or folder that could not be read. */
  readonly warnings = new Set<string>();
  readonly #database: Database.Database;

  /** Takes an open better-sqlite3 database. Naming that type here would make every user install its declarations. */
  constructor(database: object) {
    this.#database = database as Database.Database;
  }

  /** Adds what is new in an agent's data folder: for one conversation and its subagents, or else for all. */
  async update({ kind, usage }: Agent, where: Conversation | Pick<Conversation, "home">): Promise<void> {
    if (!usage) return;
    const { id, transcriptPath }: Partial<Conversation> = where;
    const paths = new Set(transcriptPath ? [transcriptPath] : []);
    await this.#unlessUnreadable(async () => {
      for (const path of await usage.files(where.home, id)) paths.add(path);
    });
    const positionOf = this.#database.prepare<[string], string>("SELECT position FROM files WHERE path = ?").pluck();
    const unsaved: [path: string, batch: UsageBatch][] = [];
    let unsavedCalls = 0;
    for (const path of paths) {
      await this.#unlessUnreadable(async () => {
        for await (const batch of usage.read(path, positionOf.get(path))) {
          unsaved.push([path, batch]);
          unsavedCalls += batch.calls.length;
          if (unsavedCalls < SAVE_EVERY_CALLS) continue;
          this.#save(kind, unsaved.splice(0));
          unsavedCalls = 0;
        }
      });
    }
    if (unsaved.length > 0) this.#save(kind, unsaved);
  }

  groups(selection: UsageSelection, prices: PriceList): UsageGroup[] {
    const sizes = prices.promptSizes();
    const groups =
      "agent" in selection
        ? groupConversation(this.#database, sizes, selection)
        : groupCalls(this.#database, sizes, "NOT isCopy AND at >= @since AND at < @until", {
            since: selection.since ?? 0,
            until: selection.until ?? Number.MAX_SAFE_INTEGER,
          });
    return groups.map((group) => ({ ...group, cost: prices.estimate(group) }));
  }

  /** The model of a conversation's own latest call, and the tokens of that call's prompt. */
  latest(agent: string, conversationId: string): { model: string; context: number } | undefined {
    const query = this.#database.prepare<object, { model: string; context: number }>(`
      SELECT model, ${PROMPT} AS context FROM calls WHERE ${OF_CONVERSATION} AND NOT aside
      ORDER BY at DESC, rowid DESC LIMIT 1`);
    return query.get({ agent, conversationId });
  }

  /** Calls and positions are saved together, so a crash or a second reader can only make a line be read again. */
  #save(agent: string, batches: [path: string, batch: UsageBatch][]): void {
    const addCall = this.#database.prepare(ADD_CALL);
    const setPosition = this.#database.prepare("INSERT OR REPLACE INTO files VALUES (?, ?)");
    const saveAll = this.#database.transaction(() => {
      for (const [path, { calls, position }] of batches) {
        for (const call of calls) addCall.run({ ...call, agent, cwd: call.cwd ?? null, aside: Number(call.aside) });
        setPosition.run(path, position);
      }
    });
    saveAll.immediate();
  }

  async #unlessUnreadable(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      // An agent makes its transcript at the first prompt, and may delete it at any time.
      if (isSystemError(error, "ENOENT")) return;
      if (!isSystemError(error) && !(error instanceof AgentError)) throw error;
      const problem = error instanceof AgentError ? error.detail : error.message;
      this.warnings.add(`Some tokens are not counted: ${problem}.`);
    }
  }
}

/**
 * Calls `use` with the ledger in a file. If that is locked, damaged or cannot be written, `use` gets a copy in memory
 * instead, perhaps in a second call. The answer is then the same, and only the next read is slower.
 */
export async function withLedger<T>(
  path: string,
  { readOnly = false }: { readOnly?: boolean },
  use: (ledger: UsageLedger) => Promise<T>,
): Promise<T> {
  const useAndClose = (database: Database.Database) => use(new UsageLedger(database)).finally(() => database.close());
  try {
    const file = readOnly ? undefined : openLedgerFile(path);
    if (file) return await useAndClose(file);
  } catch (error) {
    if (!isDatabaseError(error)) throw error;
    discardIfDamaged(path, error);
  }
  return useAndClose(copyOfLedger(path));
}
