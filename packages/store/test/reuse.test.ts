import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../src/index.js";

test("a record is reused only until it changes, whoever changes it, and a rollback leaves no trace", () => {
  const path = join(scratchFolder(), "store.db");
  const [store, other] = [openStore(path, { reuseRecords: true }), openStore(path)];
  onTestFinished(() => [store, other].forEach((one) => void one.close()));
  const live = () => store.sessions.list({ live: true });
  const { id, revision } = other.sessions.create({ kind: "job", name: "first" });
  expect(live()[0]).toBe(live()[0]);
  expect(store.sessions.get(id)).toBe(live()[0]);

  const abandoned = () => {
    store.sessions.update(id, revision, { name: "abandoned" });
    throw new Error(live()[0].name);
  };
  expect(() => store.transaction(abandoned)).toThrow("abandoned");
  expect(live()[0].name).toBe("first");
  other.sessions.update(id, revision, { name: "second" });
  expect(live()[0].name).toBe("second");
  store.sessions.update(id, revision + 1, { name: "third" });
  expect(live()[0].name).toBe("third");
  expect(store.sessions.countLive()).toBe(1);
  other.sessions.remove(id, revision + 2);
  expect([live(), store.sessions.countLive()]).toEqual([[], 0]);
});
