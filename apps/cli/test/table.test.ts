import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { afterEach, expect, test, vi } from "vitest";
import { sessionTable } from "../src/present/sessions.js";

const NOW = Date.parse("2026-03-01T12:00Z");
const session = (fields) => ({
  ...{ id: "0123456789ab", name: null, kind: "job", state: "running", outcome: null, exitCode: null, signal: null },
  ...{ activity: null, command: ["make"], project: "/src/shop", droppedBytes: 0, nextRunAt: null },
  ...{ startedAt: "2026-03-01T11:58:55Z", endedAt: null, ...fields },
});

const SESSIONS = [
  session({ name: "日本語のサーバー🚀", command: ["echo", "長い長い長い長い長い長いコマンド"] }),
  session({ name: "cafe\u0301 👩‍👩‍👧", state: "unknown", startedAt: null }),
  session({ name: "x".repeat(60), state: "ended", outcome: "killed", signal: "SIGKILL", endedAt: "2026-03-01T11:59Z" }),
  session({ state: "ended", outcome: "lost", droppedBytes: 2_048 }),
];

function table(sessions, env = {}) {
  for (const [name, value] of Object.entries({ COLUMNS: "", NO_COLOR: "", FORCE_COLOR: "0", ...env }))
    vi.stubEnv(name, String(value));
  return sessionTable(sessions, NOW);
}

afterEach(() => vi.unstubAllEnvs());

test("at each width the table fits, and every state stands under its title", () => {
  for (let width = 42; width <= 130; width += width < 64 ? 1 : 11) {
    const lines = table(SESSIONS, { COLUMNS: width });
    const states = ["STATE", "running", "unknown", "killed (SIGKILL)", "lost"];
    const offsets = lines.map((line, row) => line.includes(states[row]) && stringWidth(line.split(states[row])[0]));
    expect(offsets, lines.join("\n")).toEqual(Array(5).fill(lines[0].indexOf("STATE")));
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  }
});

test.for([1, 2, 17, 30])("a terminal of %i columns still gets one row for each session", (width) => {
  const lines = table(SESSIONS, { COLUMNS: width });
  expect(lines.map((line) => stringWidth(line) <= width)).toEqual(Array(5).fill(true));
});

test("a time that was not seen is not made up, and dropped output is shown", () => {
  const cells = table(SESSIONS).map((line) => line.split(/ {2,}/));
  expect(cells[1]).toContain("1m05s");
  expect(cells[2].slice(2, 4)).toEqual(["unknown", "-"]);
  expect(cells[4].slice(2, 5)).toEqual(["lost", "2 kB", "-"]);
});

test("colour changes no alignment, and NO_COLOR turns it off", () => {
  const coloured = table(SESSIONS, { FORCE_COLOR: 1 });
  expect(coloured[1]).toContain("\x1b[32mrunning");
  expect(coloured.map(stripVTControlCharacters)).toEqual(table(SESSIONS, { FORCE_COLOR: 1, NO_COLOR: 1 }));
});

test("control characters are shown as text", () => {
  const [, row] = table([session({ name: "a\x1b[2J\nb\u202e", command: ["\x9b\r"], project: "\x07" })]);
  expect(row).not.toMatch(/[\p{Cc}\u202e]/u);
  for (const text of ["a\\e[2J\\nb\\u202e", "\\x9b\\r", "\\x07"]) expect(row).toContain(text);
});

test("a shell line reads as it was typed, and what has no command names its source", () => {
  const source = { type: "docker", name: "db" };
  const rows = table([session({ command: ["/bin/sh", "-c", "make | tee log"] }), session({ command: null, source })]);
  expect(rows.map((row) => row.split(/ {2,}/).at(-1))).toEqual(["COMMAND", "make | tee log", "(docker db)"]);
});

test("a narrow table shortens ids, unless that would make two alike", () => {
  const ids = (...given) =>
    table(
      given.map((id) => session({ id })),
      { COLUMNS: 80 },
    )
      .slice(1)
      .map((row) => row.split(" ")[0]);
  expect(ids("0123456789ab", "ba9876543210")).toEqual(["0123456", "ba98765"]);
  expect(ids("0123456789ab", "0123456fffff")).toEqual(["0123456789ab", "0123456fffff"]);
});

test("what --wide asked for is the last to go from a narrow table", () => {
  const resources = { cpuPercent: 12, memoryBytes: 40_000_000, ports: [3000] };
  const busy = session({
    name: "storefront",
    health: "unhealthy",
    queue: "builds",
    resources,
    command: ["x".repeat(30)],
  });
  expect(table([busy], { COLUMNS: 70 })[0].split(/ +/)).toEqual([
    "ID",
    "NAME",
    "STATE",
    "HEALTH",
    "CPU",
    "MEMORY",
    "PORTS",
    "PROJECT",
  ]);
});

test("a narrow pane keeps what an agent is doing, and a column that fits is not left out for one that does not", () => {
  const asking = session({ kind: "agent", agent: "claude", activity: "waiting", activitySince: "2026-03-01T11:57Z" });
  expect(table([{ ...asking, id: "fedcba987654" }, SESSIONS[2]], { COLUMNS: 50 })[1]).toMatch(
    /claude +running +waiting/,
  );
  const titles = table([session({ project: "/src/a-long-name", queue: "ci", command: ["x".repeat(30)] })], {
    COLUMNS: 48,
  })[0].split(/ +/);
  expect(titles).toEqual(["ID", "NAME", "STATE", "TIME", "PROJECT"]);
});

test("at 80 columns the name and the project outlast the command, and a column of dashes is left out", () => {
  const queued = session({
    name: "storefront-worker@checkout",
    project: "/src/payments-service",
    state: "queued",
    startedAt: null,
    command: ["x".repeat(90)],
  });
  const [header, row] = table([queued], { COLUMNS: 80 });
  expect(header.split(/ +/)).toEqual(["ID", "NAME", "STATE", "PROJECT", "COMMAND"]);
  expect(row).toMatch(/storefront-worker@check.* payments-service /);
});
