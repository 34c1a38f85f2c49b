// A step such as a seed must not run twice, and its session may be pruned. So `steps/` in the state folder keeps a note
// of each step's last success.
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import * as z from "zod/mini";
import type { Member } from "./members.js";
import { keyFor } from "./names.js";

const noteSchema = z.object({
  version: z.literal(1),
  definition: z.string(),
  variables: z.string(),
  createdAt: z.string(),
});

function pathOf(home: string, file: string, step: string): string {
  return join(home, "steps", `${createHash("sha256").update(keyFor(file, step)).digest("hex").slice(0, 32)}.json`);
}

/** The digests of the run that succeeded, and when its session was made. Undefined if there is no note that can be used. */
export function readSucceededStep(home: string, file: string, step: string): z.infer<typeof noteSchema> | undefined {
  const text = unlessSystemError(() => readFileSync(pathOf(home, file, step), "utf8"), "ENOENT");
  return text === undefined ? undefined : noteSchema.safeParse(tryParseJson(text)).data;
}

/** If the note cannot be written, the session still proves the success, and the next `up` tries again. */
export function noteSucceededStep(home: string, { file, service, definition, variables, session }: Member): void {
  const { createdAt } = session;
  if (readSucceededStep(home, file, service)?.createdAt === createdAt) return;
  const note = JSON.stringify({ version: 1, definition, variables, createdAt });
  unlessSystemError(() => writeAtomically(pathOf(home, file, service), note));
}

/** Call it before a step runs again, since that run may fail. */
export function forgetSucceededStep(home: string, file: string, step: string): void {
  rmSync(pathOf(home, file, step), { force: true });
}
