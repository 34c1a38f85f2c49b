import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newJobId } from "./folders.js";
import type { KeeperProgram } from "./keepers.js";
import { checkJobOptions } from "./options.js";
import { firstUsableKeeper, recording } from "./start.js";

export interface KeeperCheck {
  kind: "native" | "portable";
  /** Why each better keeper cannot be used. */
  passedOver: string[];
}

/** Goes through a start up to its commit, in a temporary folder, so that no command runs. */
export async function checkKeeper(keepers: KeeperProgram[]): Promise<KeeperCheck> {
  const directory = recording(tmpdir(), () => mkdtempSync(join(tmpdir(), "lifesign-check-")));
  try {
    const plan = { directory, keepers, launch: { cwd: "/", command: ["true"], env: {} } };
    const { keeper, ...found } = await firstUsableKeeper(plan, { id: newJobId(), ...checkJobOptions({}) });
    await keeper.release();
    return found;
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
