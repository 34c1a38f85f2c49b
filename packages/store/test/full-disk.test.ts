import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, needs, scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { behindMount, failureOf, otherProcess } from "./fixtures/stores.js";

async function smallDisk(context) {
  needs(context, "namespaces", "nsenter");
  const folder = scratchFolder();
  const { pid, call } = await behindMount('mount -t tmpfs -o size=1m,nr_inodes=32 tmpfs "$0"', folder);
  const filler = `/proc/${pid}/root${folder}/filler`;
  mkdirSync(filler);
  const exhaust = (bytes) => {
    const error = failureOf(() => {
      for (let n = 0; n < 64; n++) writeFileSync(join(filler, `${n}`), Buffer.alloc(bytes));
    });
    expect(error.code).toBe("ENOSPC");
  };
  return {
    path: join(folder, "store.db"),
    call,
    neighbour: () => otherProcess("nsenter", "-m", "-t", `${pid}`),
    fill: (resource = "space") => exhaust(resource === "space" ? 2 ** 21 : 0),
    free: () => rmSync(filler, { recursive: true }),
    remove: (name) => rmSync(join(filler, "..", name)),
  };
}

const full = { code: "STORE_FULL" };

test.for(["space", "inodes"])(
  "out of %s, a closed store is read, then written once there is room",
  async (resource, context) => {
    const { path, call, fill, free } = await smallDisk(context);
    await call("open", path);
    await call("sessions.create", { id: "a", kind: "job" });
    await call("close");
    fill(resource);
    await call("open", path);
    expect([await call("ids"), await call("readOnly")]).toEqual([["a"], { cause: "disk-full" }]);
    await expect(call("sessions.create", { kind: "job" })).rejects.toMatchObject(full);
    free();
    await call("sessions.create", { id: "b", kind: "job" });
    expect([await call("ids"), await call("readOnly"), await call("check")]).toEqual([["b", "a"], null, []]);
  },
);

test.for(["space", "inodes"])("out of %s, a new store is empty until there is room", async (resource, context) => {
  const { path, call, fill, free } = await smallDisk(context);
  fill(resource);
  await call("open", path);
  expect([await call("ids"), await call("readOnly")]).toEqual([[], { cause: "disk-full" }]);
  free();
  await call("sessions.create", { id: "a", kind: "job" });
  expect(await call("ids")).toEqual(["a"]);
});

test("when the disk fills under a live writer, writes fail and everyone still reads", async (context) => {
  const { path, call, fill, free, neighbour } = await smallDisk(context);
  const writer = await neighbour();
  await writer.call("open", path);
  await writer.call("sessions.create", { id: "a", kind: "job" });
  fill();
  await expect(writer.call("sessions.create", { kind: "job" })).rejects.toMatchObject(full);
  await call("open", path);
  expect([await call("ids"), await writer.call("ids")]).toEqual([["a"], ["a"]]);
  free();
  await writer.call("sessions.create", { id: "b", kind: "job" });
  expect([await call("ids"), await call("check")]).toEqual([["b", "a"], []]);
});

test.for(["killed", "closed"])(
  "commits still in the log of a %s writer are read on a full disk",
  async (end, context) => {
    const { path, call, fill, free, neighbour, remove } = await smallDisk(context);
    const writer = await neighbour();
    await writer.call("open", path);
    await writer.call("sessions.create", { id: "a", kind: "job" });
    if (end === "killed") {
      await killProcess(writer.pid);
      remove("store.db-shm");
    }
    fill();
    if (end === "closed") await writer.call("close");
    await call("open", path);
    expect([await call("ids"), await call("check")]).toEqual([["a"], []]);
    free();
    await call("sessions.create", { id: "b", kind: "job" });
    expect(await call("ids")).toEqual(["b", "a"]);
  },
);
