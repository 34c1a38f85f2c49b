import { expect, test } from "vitest";
import { listingSql } from "../src/listing.js";
import { closedStore, endingAt, failureOf, idsOf, open, rawDatabase } from "./fixtures/stores.js";

function filled() {
  const { sessions } = open();
  sessions.create({ id: "a", kind: "job", createdAt: 1, project: "p", key: "k", ending: endingAt(10) });
  sessions.create({ id: "d", kind: "job", createdAt: 3, name: "n", ending: endingAt(5, { noticedAt: 20 }) });
  sessions.create({ id: "b", kind: "agent", createdAt: 2, project: "p", alias: "x" });
  sessions.create({ id: "c", kind: "job", createdAt: 2, owner: "o", key: "k", state: "queued" });
  return sessions;
}

test.for([
  [{}, "dcba"],
  [{ live: true }, "cb"],
  [{ live: false }, "da"],
  [{ endedSince: 20 }, "dcb"],
  [{ endedSince: 21 }, "cb"],
  [{ endedSince: 20, live: false }, "d"],
  [{ ids: ["a", "c", "z"] }, "ca"],
  [{ ids: ["a", "c"], live: true }, "c"],
  [{ ids: [] }, ""],
  [{ exceptState: "queued", live: true }, "b"],
  [{ kind: "agent" }, "b"],
  [{ project: "p" }, "ba"],
  [{ project: "p", live: true, owner: undefined }, "b"],
  [{ owner: "o" }, "c"],
  [{ name: "n" }, "d"],
  [{ alias: "x" }, "b"],
  [{ key: "k" }, "ca"],
  [{ key: "k", live: true }, "c"],
  [{ limit: 2 }, "dc"],
  [{ limit: 0 }, ""],
  [{ before: "c" }, "ba"],
  [{ before: "d", endedSince: 0, limit: 1 }, "c"],
])("the query %j lists %j", ([query, ids]) => {
  expect(idsOf(filled().list(query)).join("")).toBe(ids);
});

test("a mistyped query or a vanished page cursor is an error, not an empty page", () => {
  const sessions = filled();
  expect(failureOf(() => sessions.list({ projcet: "p" })).code).toBe("INVALID_OPTION");
  expect(failureOf(() => sessions.list({ endedSince: Number.NaN })).code).toBe("INVALID_OPTION");
  expect(failureOf(() => sessions.list({ before: "gone" })).code).toBe("SESSION_NOT_FOUND");
});

test("listings of live and recent sessions never walk 100,000 ended ones", () => {
  const db = rawDatabase(closedStore("live"));
  db.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
    INSERT INTO sessions (id, revision, kind, name, created_at, noticed_at, ended_at, log_bytes, body)
    SELECT i, 1, 'job', 'n', i, i, i, 0, '{}' FROM n`);
  const filters = [{}, { name: "n" }, { alias: "a" }, { key: "k" }, { project: "p", kind: "job" }, { before: "live" }];
  for (const statistics of ["", "ANALYZE"]) {
    db.exec(statistics);
    for (const query of filters.flatMap((f) => [
      { ...f, live: true },
      { ...f, endedSince: 1e6 },
    ])) {
      const plan = db.prepare(`EXPLAIN QUERY PLAN ${listingSql(query)}`).all({ ...query, limit: 5 });
      const reads = plan.map((step) => step.detail).filter((detail) => /^(SCAN|SEARCH)/.test(detail));
      expect(reads.length).toBeGreaterThan(1);
      for (const read of reads)
        expect(read).toMatch(/^SEARCH .*(\((rowid=|id=|key=|noticed_at[=>])|live_name \(name=)\?\)$/);
    }
  }
});

test("a listing can take only the ended sessions that were noticed last, within its filter", () => {
  const sessions = filled();
  const ids = (query) => sessions.list({ endedSince: 0, endedLimit: 1, ...query }).map(({ id }) => id);
  expect(ids({})).toEqual(["d", "c", "b"]);
  expect(ids({ project: "p" })).toEqual(["b", "a"]);
});
