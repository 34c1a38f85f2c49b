import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { vi } from "vitest";
import { createProbe } from "../src/index.js";

export function statLine({ pid, name = "job", state = "S", parent = 1, session = pid, start = "5000" }) {
  const zeros = (count) => Array(count).fill(0).join(" ");
  return `${pid} (${name}) ${state} ${parent} ${session} ${session} ${zeros(13)} 1 0 ${start} ${zeros(15)} 17 ${zeros(14)}\n`;
}

/** A stand-in for kill(2) that fails with this errno, or else succeeds. */
export const fakeKill = (code?) =>
  vi.fn(() => {
    if (code) throw Object.assign(new Error(code), { code });
    return true;
  });

/** A procfs made of plain files. Its probes never send a real signal. */
export function fakeProc(...processes) {
  const root = scratchFolder();
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write("sys/kernel/random/boot_id", "first-boot\n");
  write("stat", "btime 1700000000\n");
  write(`${process.pid}/stat`, statLine({ pid: process.pid }));
  mkdirSync(join(root, `${process.pid}/ns`));
  symlinkSync("pid:[1]", join(root, `${process.pid}/ns/pid`));
  symlinkSync(String(process.pid), join(root, "self"));
  for (const fields of processes) write(`${fields.pid}/stat`, statLine(fields));
  return { root, write, open: (kill = fakeKill("ESRCH")) => createProbe({ platform: "linux", procRoot: root, kill }) };
}
