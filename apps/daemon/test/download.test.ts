import { readdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { serving } from "./fixtures.js";

async function withLog(bytes) {
  const served = await serving();
  const { id } = await served.finish(`head -c ${bytes} /dev/zero`);
  const folder = join(served.world.home, "jobs", id, "log");
  const names = readdirSync(folder).filter((name) => name.endsWith(".seg"));
  return { ...served, id, segments: names.sort().map((name) => join(folder, name)) };
}

test("output that goes missing during a download breaks the connection", async () => {
  const { open, id, segments } = await withLog(40_000_000);
  const response = await open(`/v1/sessions/${id}/log/raw`);
  expect(response.headers["lifesign-dropped-bytes"]).toBe("0");
  rmSync(segments.at(-2));
  await expect(buffer(response)).rejects.toMatchObject({ code: "ECONNRESET" });
});

test("a segment that was cut short is counted by the header, by show and then by the list", async () => {
  const { client, id, segments } = await withLog(3_000_000);
  truncateSync(segments[1], 500_000);
  const response = await client.downloadLog(id);
  const droppedBytes = 3_000_000 - (await response.arrayBuffer()).byteLength;
  expect(droppedBytes).toBeGreaterThan(500_000);
  expect(response.headers.get("Lifesign-Dropped-Bytes")).toBe(`${droppedBytes}`);
  expect(await client.show(id)).toMatchObject({ droppedBytes });
  expect((await client.list()).sessions).toMatchObject([{ droppedBytes }]);
});
