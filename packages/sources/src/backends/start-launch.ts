// start-command records an execution before it launches it, and a launch can take as long as the pull of an image.
import { hostname } from "node:os";
import { lenient } from "@lifesign/internal/lenient";
import type { Probe } from "@lifesign/probe";
import * as z from "zod/mini";
import { sightPid } from "./process.js";

/** The keys for this among an execution's options. */
export const launchOptions = {
  launchPending: lenient(z.boolean()),
  launchOwner: lenient(z.object({ pid: z.number(), hostname: z.string() })),
};
type Options = z.infer<z.ZodMiniObject<typeof launchOptions>>;

/** A launcher that dies leaves its mark in the record, so the mark counts only until its process is known to be gone. */
export function isBeingLaunched(options: Options | undefined, probe: Probe): boolean {
  const { launchPending, launchOwner } = options ?? {};
  if (!launchPending) return false;
  if (launchOwner?.hostname !== hostname()) return true;
  return sightPid(probe, launchOwner.pid, undefined, "its launcher").verdict !== "absent";
}
