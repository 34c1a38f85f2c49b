import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deleteFolder, newJobId } from "../files/folders.js";
import { checkJobOptions } from "../options.js";
import type { KeeperProgram } from "./keeper-programs.js";
import { spawnFirstUsableKeeper, withRecordErrors } from "./start-job.js";

export interface KeeperCheck {
  kind: "native" | "portable";
  /** Why each better keeper cannot be used. */
  passedOver: string[];
  /** On Windows: jobs that this process starts cannot leave its Job Object, so they end if that object's owner ends it. */
  confined?: boolean;
}

/** Goes through a start up to its commit, in a temporary folder, so that no command runs. */
export async function checkKeeper(keepers: KeeperProgram[]): Promise<KeeperCheck> {
  const directory = withRecordErrors(tmpdir(), () => mkdtempSync(join(tmpdir(), "lifesign-check-")));
  try {
    const request = { directory, keepers, launch: { cwd: "/", command: ["true"], env: {} } };
    const { keeper, ...found } = await spawnFirstUsableKeeper(request, { id: newJobId(), ...checkJobOptions({}) });
    await keeper.release();
    return keeper.confined ? { ...found, confined: true } : found;
  } finally {
    deleteFolder(directory);
  }
}
