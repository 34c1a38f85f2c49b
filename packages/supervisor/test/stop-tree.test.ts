import { createProbe } from "@lifesign/probe";
import { expect, test } from "vitest";
import { stopTree } from "../src/processes/stop-tree.js";

/** A real process is doubtful for too short a moment of its exit to be caught there, so the listings are given. */
function doubtfulFor(looks) {
  const doubtful = [{ identity: { pid: 4242 } }];
  return { list: () => ({ verdict: "listed", members: [], doubtful: looks-- > 0 ? doubtful : [] }) };
}

test("a stop waits for a doubtful process that is exiting, and names one that stays", async () => {
  const probe = Object.assign(createProbe(), { signal: () => expect.unreachable("a doubtful process got a signal") });
  expect(await stopTree(probe, doubtfulFor(3), 0)).toEqual({ verdict: "stopped" });
  expect(await stopTree(probe, doubtfulFor(Number.POSITIVE_INFINITY), 0)).toEqual({
    verdict: "unknown",
    detail: expect.stringContaining("PID 4242 may belong to it"),
  });
});
