import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { damagedText, withEachFieldDamaged } from "@lifesign/testkit/damage";
import fc from "fast-check";
import { expect, test } from "vitest";
import { listStore, readFooter } from "../src/index.js";

const TIME = 1_700_000_000_000;
const PANE = { backend: "tmux", instance: "default", pane_id: "%1" };

test.for([
  ["maestro", "cli-activity.json", { activities: [{ sessionId: "a", playbookName: "Tidy", pid: 7, startedAt: TIME }] }],
  [
    "maestro",
    "maestro-sessions.json",
    { sessions: [{ name: "n", aiTabs: [{ id: "a", name: "t", createdAt: TIME }] }] },
  ],
  ["hive-mind", "sessions.json", { version: 1, sessions: { a: { executionUuid: "u", startTime: TIME, args: ["x"] } } }],
  ["workmux", "agents/a.json", { pane_key: PANE, window_name: "w", updated_ts: TIME / 1000, pane_pid: 7 }],
])(
  "whatever a field of %s's %s becomes, the store lists well-formed rows or is unknown",
  async ([tool, name, sample]) => {
    const file = join(scratchFolder(), name);
    mkdirSync(dirname(file), { recursive: true });
    const list = (content) => {
      writeFileSync(file, JSON.stringify(content));
      return listStore({ tool, path: tool === "workmux" ? dirname(file) : file });
    };
    expect((await list(sample)).rows).toMatchObject([{ activeAt: TIME }]);
    for (const content of withEachFieldDamaged(sample)) {
      const { verdict, rows = [] } = await list(content);
      expect(["listed", "unknown"]).toContain(verdict);
      for (const { id, title, activeAt } of rows) {
        expect([typeof id, typeof (title ?? "")]).toEqual(["string", "string"]);
        expect(Number.isSafeInteger(activeAt ?? 0)).toBe(true);
      }
    }
  },
);

test("a damaged footer gives no code but the one on the log's last line", () => {
  const path = join(scratchFolder(), "log");
  const sample = "output\n====================\nFinished: 2024-05-01 10:00:00.123Z\nExit Code: 17\n";
  const read = (text) => {
    writeFileSync(path, text);
    return readFooter(path, { startedAt: TIME });
  };
  expect(read(sample)).toMatchObject({ verdict: "found", exitCode: 17 });
  const property = fc.property(damagedText(sample), (text) => {
    const { exitCode = null, endedAt = TIME } = read(text);
    if (exitCode !== null) expect(text.trimEnd()).toMatch(new RegExp(`[\\r\\n]Exit Code: +0*${exitCode}$`));
    expect(endedAt).toBeGreaterThanOrEqual(TIME);
  });
  fc.assert(property, { seed: 25, numRuns: 500 });
});
