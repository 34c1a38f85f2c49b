import { UNDER_WINE } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { User } from "../src/user.js";

test("the doctor finds a private state folder, a native keeper and a probe that verifies", async () => {
  const { checks } = await new User().json("doctor");
  const wanted = ["state folder", "database", "probe"];
  expect(checks.filter(({ name }) => wanted.includes(name))).toMatchObject(wanted.map(() => ({ status: "ok" })));
  expect(checks.find(({ name }) => name === "keeper").detail).toMatch(/^native/);
});

test("the self-test finds that each promise holds", { timeout: 300_000 }, async () => {
  const { stdout } = await new User().cli(["doctor", "--self-test", "--timeout", "4m", "--json"]);
  const { checks } = JSON.parse(stdout);
  expect(checks.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["escaping child", "terminal", "killed keeper"]),
  );
  // Wine does not tell which process listens on a port.
  const lacking = UNDER_WINE ? [{ name: "resources", detail: expect.stringContaining("its ports") }] : [];
  expect(checks.filter(({ status }) => status !== "ok")).toMatchObject(lacking);
});
