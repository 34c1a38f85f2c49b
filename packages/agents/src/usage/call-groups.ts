// Adds up the ledger's calls. A live view asks again and again, so a long conversation's older calls are added up only once.
import type Database from "@lifesign/sqlite";
import type { PricedCalls } from "./prices.js";

/** Calls of one agent and model, in one folder, within a quarter of an hour, whose prompts are of one size class. */
export interface CallGroup extends PricedCalls {
  agent: string;
  cwd: string | null;
}

export const OF_CONVERSATION = "agent = @agent AND conversationId = @conversationId";
export const PROMPT = "(input + cacheRead + cacheWrite)";

const QUARTER_HOUR_MS = 900_000;
const MOST_UNSUMMED_CALLS = 1_000;

const FORGET_OUTDATED_SUMS = `ON calls BEGIN
  DELETE FROM sums WHERE agent = NEW.agent AND conversationId = NEW.conversationId AND NEW.at < until; END`;
/** A row holds, as JSON, the groups of a conversation's calls before the time `until`. */
const SUMS = `
  CREATE TABLE IF NOT EXISTS sums (
    agent TEXT NOT NULL, conversationId TEXT NOT NULL, sizes TEXT NOT NULL, until INTEGER NOT NULL, groups TEXT NOT NULL,
    PRIMARY KEY (agent, conversationId)
  );
  CREATE TRIGGER IF NOT EXISTS call_added AFTER INSERT ${FORGET_OUTDATED_SUMS};
  CREATE TRIGGER IF NOT EXISTS call_changed AFTER UPDATE ${FORGET_OUTDATED_SUMS};`;

/** `sizes` are the sizes of prompt at which a new size class begins. */
export function groupCalls(database: Database.Database, sizes: number[], condition: string, values: object) {
  const sizeClass = sizes.map((size) => `(${PROMPT} > ${size})`).join(" + ");
  const query = database.prepare<object, CallGroup>(`
    SELECT agent, model, cwd, min(at) AS at, max(${PROMPT}) AS promptTokens, sum(input) AS input, sum(output) AS output,
      sum(cacheRead) AS cacheRead, sum(cacheWrite) AS cacheWrite, sum(cacheWriteHour) AS cacheWriteHour
    FROM calls WHERE ${condition} GROUP BY at / ${QUARTER_HOUR_MS}, agent, model, cwd, ${sizeClass}`);
  return query.all(values);
}

export function groupConversation(
  database: Database.Database,
  sizes: number[],
  conversation: { agent: string; conversationId: string },
): CallGroup[] {
  database.exec(SUMS);
  const key = { ...conversation, sizes: sizes.join() };
  const get = <Row>(sql: string, values = {}) => database.prepare<object, Row>(sql).get({ ...key, ...values });
  const group = (comparison: "<" | ">=", until: number) =>
    groupCalls(database, sizes, `${OF_CONVERSATION} AND at ${comparison} @until`, { ...key, until });
  const readSums = () =>
    get<{ until: number; groups: string }>(
      `SELECT until, groups FROM sums WHERE ${OF_CONVERSATION} AND sizes = @sizes`,
    ) ?? { until: Number.MIN_SAFE_INTEGER, groups: "[]" };

  const unsummed = get<{ calls: number; latest: number }>(
    `SELECT count(*) AS calls, max(at) AS latest FROM calls WHERE ${OF_CONVERSATION} AND at >= @until`,
    readSums(),
  );
  if (unsummed && unsummed.calls > MOST_UNSUMMED_CALLS) {
    // The latest call stays out, because its counts may still grow.
    const until = unsummed.latest;
    const save = database.prepare("REPLACE INTO sums VALUES (@agent, @conversationId, @sizes, @until, @groups)");
    database.transaction(() => save.run({ ...key, until, groups: JSON.stringify(group("<", until)) })).immediate();
  }
  return database.transaction(() => {
    const { until, groups } = readSums();
    return [...(JSON.parse(groups) as CallGroup[]), ...group(">=", until)];
  })();
}
