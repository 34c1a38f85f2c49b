import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { CodeCache } from "../src/code-cache.js";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const age = (path, days) => utimesSync(path, daysAgo(days), daysAgo(days));

function folders() {
  const home = scratchFolder();
  vi.stubEnv("HOME", home);
  vi.stubEnv("XDG_CACHE_HOME", join(home, "cache"));
  return { home, own: join(home, "installed"), user: join(home, "cache", "lifesign") };
}

afterEach(() => vi.unstubAllEnvs());

test("a cache is saved beside the command, used, and due again after a day", () => {
  const { own } = folders();
  const first = new CodeCache(own, "ls.v8");
  expect(first).toMatchObject({ data: undefined, due: true });
  first.save(() => Buffer.from("code"));
  expect(new CodeCache(own, "ls.v8")).toMatchObject({ data: Buffer.from("code"), due: false });
  age(join(own, "ls.v8"), 2);
  expect(new CodeCache(own, "ls.v8")).toMatchObject({ data: Buffer.from("code"), due: true });
});

test("where the installation cannot be written, the user's cache folder serves", () => {
  const { own, user } = folders();
  writeFileSync(own, "");
  new CodeCache(join(own, "cache"), "ls.v8").save(() => Buffer.from("code"));
  expect(readdirSync(user)).toEqual(["ls.v8"]);
  expect(new CodeCache(join(own, "cache"), "ls.v8")).toMatchObject({ data: Buffer.from("code"), due: false });
});

test("with nowhere to write, nothing is compiled and nothing fails", () => {
  const { home, own } = folders();
  for (const path of [own, join(home, "cache")]) writeFileSync(path, "");
  const compiled = vi.fn();
  new CodeCache(join(own, "cache"), "ls.v8").save(compiled);
  expect(compiled).not.toHaveBeenCalled();
});

test("saving clears away only caches that have long been unused", () => {
  const { own } = folders();
  mkdirSync(own);
  for (const [name, days] of Object.entries({ "old.v8": 31, "recent.v8": 5, "notes.txt": 400 })) {
    writeFileSync(join(own, name), "");
    age(join(own, name), days);
  }
  new CodeCache(own, "ls.v8").save(() => Buffer.from("code"));
  expect(readdirSync(own).sort()).toEqual(["ls.v8", "notes.txt", "recent.v8"]);
});
