import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openLog } from "@lifesign/logs";
import { scratchFolder, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { jobOf, standIn } from "./stand-in.js";

/** A node with these log files. As Nomad does, it answers the read of a missing one with 200 and a message. */
async function node(files) {
  const { nomad, state } = await standIn();
  const directory = join(scratchFolder(), "log");
  const rig = { files, directory, gone: false, unreadable: undefined };
  state.intercept = (response, { pathname, query }) => {
    if (rig.gone) return response.writeHead(404).end("open alloc/logs: no such file or directory");
    const listing = Object.entries(rig.files).map(([name, text]) => ({ Name: `job.${name}`, Size: text.length }));
    if (pathname.includes("/ls/")) return response.end(JSON.stringify(listing));
    const text = rig.files[query.get("path").slice("alloc/logs/job.".length)];
    return response.end(rig.unreadable ?? text.substr(Number(query.get("offset")), Number(query.get("limit"))));
  };
  rig.copy = (ended = false) => nomad.copyLog(jobOf(1), { directory, allocationId: "a", ended });
  rig.read = async (stream) => {
    let text = "";
    for await (const item of openLog(directory).read({ stream }))
      text += item.type === "gap" ? `[${item.bytes}]` : Buffer.from(item.bytes);
    return text;
  };
  return rig;
}

test("each copy adds only what is new, across files, and leaves a gap for those rotated away", async () => {
  const rig = await node({ "stdout.0": "a", "stderr.0": "x" });
  await rig.copy();
  await rig.copy();
  rig.files = { "stdout.0": "ab", "stdout.1": "c", "stderr.0": "xy" };
  await rig.copy();
  expect([await rig.read("stdout"), await rig.read("stderr")]).toEqual(["abc", "xy"]);
  rig.files = { "stdout.10": "e", "stdout.9": "d" };
  await rig.copy();
  expect(await rig.read("stdout")).toBe(`abc[${8 * 2 ** 20 - 1}]de`);
});

test("a copy that died between noting a piece and writing it neither doubles nor skips it", async () => {
  const rig = await node({ "stdout.0": "one " });
  await rig.copy();
  const path = join(rig.directory, "nomad.json");
  const { stdout, written } = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(
    path,
    JSON.stringify({ stdout: { ...stdout, offset: 4 }, stderr: stdout, written: written + 4, writing: "stderr" }),
  );
  rig.files = { "stdout.0": "one two", "stderr.0": "error" };
  await rig.copy();
  expect([await rig.read("stdout"), await rig.read("stderr")]).toEqual(["one two", "error"]);
});

test("a message in place of the bytes is never taken for output, even if it is as long", async () => {
  const rig = await node({ "stdout.0": "twelve bytes" });
  rig.unreadable = "no such file";
  await expect(rig.copy()).rejects.toMatchObject({ code: "NOMAD_UNANSWERED" });
  rig.unreadable = undefined;
  await rig.copy();
  expect(await rig.read()).toBe("twelve bytes");
});

test("output that is flushed after the end is kept, and a log that was collected first is marked", async () => {
  const [late, collected] = [await node({ "stdout.0": "a" }), await node({})];
  await late.copy();
  collected.gone = true;
  late.files = { "stdout.0": "ab" };
  const closing = (rig) =>
    until("it", () =>
      rig.copy(true).then(
        (result) => result.closed && result,
        () => false,
      ),
    );
  expect(await Promise.all([late, collected].map(closing))).toEqual([
    { closed: true, cutShort: null },
    { closed: true, cutShort: expect.stringContaining("collected") },
  ]);
  expect([await late.read(), openLog(late.directory).stats().closed]).toEqual(["ab", true]);
});
