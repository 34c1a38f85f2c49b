import { expect, test } from "vitest";
import {
  countSessions,
  countsText,
  flattenRows,
  groupRows,
  isFoldable,
  matchesRow,
  rowTitle,
  toRows,
} from "../src/index.js";

const NULLS =
  `name agent title project repository branch outcome exitCode signal health leftovers owner key tags command
  restartOf restartedAs activitySince`.split(/\s+/);
const running = (id, fields) => ({
  ...Object.fromEntries(NULLS.map((field) => [field, null])),
  id,
  kind: "job",
  state: "running",
  activity: "unknown",
  ...fields,
});
const ended = (id, fields) => running(id, { state: "ended", outcome: "succeeded", activity: null, ...fields });
const failed = (id, fields) => ended(id, { outcome: "failed", exitCode: 1, openFailure: true, ...fields });
const agent = (id, fields) => running(id, { kind: "agent", agent: "claude", ...fields });
const outline = (rows) => flattenRows(rows).map(({ row, depth }) => `${"-".repeat(depth)}${row.session.id}`);

test("what needs attention comes first, is not nested and cannot be folded", () => {
  const rows = toRows([
    ended("old"),
    running("backlog", { state: "queued", queue: "builds" }),
    ended("gone"),
    running("orphan", { owner: "gone" }),
    agent("busy", { activity: "working" }),
    ended("test", { owner: "busy" }),
    running("server", { owner: "busy" }),
    failed("build", { owner: "busy" }),
    running("sick", { health: "unhealthy" }),
    agent("finished", { activity: "done" }),
    agent("asked-late", { activity: "waiting", activitySince: "2026-03-01T12:00Z" }),
    agent("asked-early", { activity: "waiting", activitySince: "2026-03-01T11:00Z" }),
  ]);
  expect(outline(rows).join(" ")).toBe(
    "asked-early asked-late finished build sick busy -server -test gone -orphan backlog old",
  );
  expect(rows.filter(isFoldable).map(({ session }) => session.id)).toEqual(["old"]);
});

test("a job takes one row with its attempts inside, but an open failure keeps its own", () => {
  const service = { key: "web", tags: { service: "web" } };
  const sessions = [
    running("a4", { restartOf: "removed" }),
    running("web2", service),
    running("next", { state: "queued", restartOf: "nightly" }),
    failed("nightly"),
    failed("a2", { openFailure: false, restartOf: "a1", restartedAs: "a4" }),
    failed("a1", { openFailure: false }),
    ended("web1", service),
  ];
  const ids = ({ session, attempts }) => [session, ...attempts].map(({ id }) => id).join(" ");
  expect(toRows(sessions).map(ids)).toEqual(["nightly", "a4 a2 a1", "web2 web1", "next"]);
  expect(toRows(sessions, { everyAttempt: true })).toHaveLength(7);
});

test("a queue's waiting jobs are in the order of their turns, and sorted rows can be nested again", () => {
  const waiting = (id, fields) => running(id, { state: "queued", queue: "builds", priority: 0, ...fields });
  const rows = toRows([
    waiting("low", { priority: -1 }),
    waiting("own2", { owner: "busy" }),
    waiting("own1", { owner: "busy" }),
    waiting("second"),
    waiting("high", { priority: 1 }),
    waiting("first"),
    agent("busy"),
  ]);
  expect(outline(rows).join(" ")).toBe("busy -own1 -own2 high first second low");
  const sorted = flattenRows(rows).map(({ row }) => row.session);
  expect(toRows(sorted, { sorted: true })).toEqual(rows);
});

test("work trees are grouped under their repository, live places first", () => {
  const { needed, places } = groupRows(
    toRows([
      failed("broken", { project: "/src/blog" }),
      ended("a", { project: "/src/blog" }),
      running("b", { project: "/src/shop-cart", repository: "/src/shop" }),
      running("c", { project: "/src/shop", repository: "/src/shop" }),
      running("d", { project: "/src/shop-cart" }),
    ]),
  );
  expect(outline(needed)).toEqual(["broken"]);
  const projects = (place) => place.projects.map(({ name, rows }) => `${name}: ${outline(rows)}`);
  expect(places.map((place) => [place.name, ...projects(place)])).toEqual([
    ["shop", "shop: c", "shop-cart: b,d"],
    ["blog", "blog: a"],
  ]);
});

test("a search matches what a row shows, and views hold what they are named for", () => {
  const sessions = [
    running("sick", { health: "unhealthy", project: "/src/shop" }),
    running("12db", { queue: "Thumbnails" }),
    running("unseen", { state: "unknown" }),
    failed("broken"),
    failed("retried", { openFailure: false, restartedAs: "12db" }),
    running("asker", { agent: "codex", activity: "waiting", asking: "rm -r build", askingKind: "command" }),
  ].map((session) => ({ ...session, command: ["make"] }));
  const found = (filter) => sessions.flatMap((one) => (matchesRow(one, filter) ? one.id : [])).join(" ");
  const searches = ["unhealthy SHOP", "thumb", "unknown", "failed (1)", "rm build", "12d", "db"];
  expect(searches.map((search) => found({ search }))).toEqual([
    "sick",
    "12db",
    "unseen",
    "broken retried",
    "asker",
    "12db",
    "",
  ]);
  expect([found({ view: "trouble" }), found({ view: "needed" })]).toEqual(["sick broken", "sick broken asker"]);
  expect([found({ kind: "agent" }), found({ project: "/src/shop", view: "live" })]).toEqual(["asker", "sick"]);
});

test("a paused agent counts as paused unless it needs a person, and an ended session only as an open failure", () => {
  const counts = countSessions([
    agent("a", { state: "paused", activity: "idle" }),
    agent("b", { state: "paused", activity: "waiting" }),
    running("c", { health: "unhealthy" }),
    failed("d"),
    failed("e", { openFailure: false }),
  ]);
  expect(countsText(counts)).toBe("1 waiting, 1 failed, 1 unhealthy, 1 running, 1 paused");
});

test.for([
  ["cd web && PORT=80 npm start", "npm"],
  ["cd 'a; b' || cd \"c && d\"\n. .venv/bin/activate; exec env A='x y' ./bin/serve 2>&1 | tee log", "serve"],
  ["set -e; export A=$(git rev-parse HEAD); (cd x; make)", "make"],
  ["for i in 1 2; do curl $i; done", "curl"],
  ["cd /tmp", "sh"],
])("the shell line %j is titled %s", ([line, title]) => {
  expect(rowTitle(running("id", { command: ["/bin/sh", "-c", line] }))).toBe(title);
});
