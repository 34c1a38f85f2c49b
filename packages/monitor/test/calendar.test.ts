import { expect, test } from "vitest";
import { cronTimes, timeOfAt } from "../src/core/calendar.js";

function timesOf(expression, from, count, zone = "Europe/Berlin") {
  const nextAfter = cronTimes(expression, zone);
  let time = Date.parse(from);
  return Array.from({ length: count }, () => {
    time = nextAfter(time);
    return new Date(time).toISOString().slice(5, 16);
  });
}

// In 2030, Berlin skips from 02:00 to 03:00 on 31 March, and goes back from 03:00 to 02:00 on 27 October.
test("a time of day that the clocks skip runs once, after the gap", () => {
  expect(timesOf("30 2 * * *", "2030-03-30T00:00Z", 3)).toEqual(["03-30T01:30", "03-31T01:00", "04-01T00:30"]);
  expect(timesOf("30 2,14 * * *", "2030-03-30T23:00Z", 2)).toEqual(["03-31T01:00", "03-31T12:30"]);
});

test("a time of day that comes twice runs once, wherever in that night the last run was counted from", () => {
  expect(timesOf("30 2,14 * * *", "2030-10-26T23:00Z", 2)).toEqual(["10-27T00:30", "10-27T13:30"]);
  for (const from of ["00:30", "00:45", "01:10", "01:30"])
    expect(timesOf("30 2 * * *", `2030-10-27T${from}Z`, 1)).toEqual(["10-28T01:30"]);
});

test("an hourly job runs each hour that passes through both changes", () => {
  expect(timesOf("0 * * * *", "2030-03-30T23:30Z", 3)).toEqual(["03-31T00:00", "03-31T01:00", "03-31T02:00"]);
  expect(timesOf("0 * * * *", "2030-10-26T23:30Z", 3)).toEqual(["10-27T00:00", "10-27T01:00", "10-27T02:00"]);
});

test("a stored expression or zone that is no longer valid has no more times", () => {
  expect(cronTimes("99 * * * *", "UTC")(0)).toBeNull();
  expect(cronTimes("* * * * *", "Mars/Olympus")(0)).toBeNull();
});

test("`at` is the next such time of day, or a date in the zone, or an exact time", () => {
  const at = (text) => new Date(timeOfAt(text, "Asia/Tokyo", Date.parse("2030-01-01T00:00Z"))).toISOString();
  expect(["9:30", "09:00", "2030-02-01 09:00", "2030-02-01T09:00+01:00", "2030-02-01T09:00:00.250Z"].map(at)).toEqual([
    "2030-01-01T00:30:00.000Z",
    "2030-01-02T00:00:00.000Z",
    "2030-02-01T00:00:00.000Z",
    "2030-02-01T08:00:00.000Z",
    expect.stringContaining("2030-02-01T09:00:00."),
  ]);
  for (const text of ["25:00", "2030-02-30 09:00", "2030-02-30T09:00Z", "2030-13-01 09:00"])
    expect(() => at(text), text).toThrow("no such time");
  expect(() => at("2029-12-31 09:00")).toThrow("has passed");
});
