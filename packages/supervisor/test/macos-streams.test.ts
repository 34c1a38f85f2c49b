import { expect, test } from "vitest";
import { IS_MAC, Rig } from "./rig.js";

// On macOS, kqueue tells Node neither of a write that fills a FIFO nor of a FIFO's end. Linux tells of both, so only the
// streams' type can show there that a job would not hang.
test("the portable keeper for macOS gives its command no FIFO, and takes one large write to the end", async (context) => {
  const rig = new Rig(context, IS_MAC ? "portable" : "macos-portable");
  const script = "for n in 0 1 2; do [ -S /dev/fd/$n ] || exit 1; done; dd if=/dev/zero bs=1048576 count=1";
  const { report, stdout } = await rig.run(script, { stdin: true });
  expect(report).toMatchObject({ exit: { code: 0 }, outputHeldOpen: false });
  expect(stdout.length).toBe(1_048_576);
});
