import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { openStore, setAsideDatabase } from "../../src/index.js";

test("a store that is open is left whole, with advice, and is set aside once it has been closed", () => {
  const folder = scratchFolder();
  const path = join(folder, "store.db");
  const store = openStore(path);
  store.transaction(() => undefined);
  const files = readdirSync(folder);
  expect(() => setAsideDatabase(path)).toThrow(/while it is open\. Stop each program/);
  expect(readdirSync(folder)).toEqual(files);
  store.close();
  expect(setAsideDatabase(path)).toContain("store.db.damaged-");
});
