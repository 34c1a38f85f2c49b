import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.js";

// What the rest of the monitor calls for everyone. Each first makes sure that Nomad is involved, and only then loads it.

/** Left by a listing that found a cluster without NOMAD_ADDR. */
export const defaultAddressMark = ({ home }: Context) => join(home, "nomad", "default-address");

/** Looks in the cluster for a whole id that no session here has, if this user has shown that they have a cluster. */
export async function adoptIfOnNomad(context: Context, ref: string): Promise<void> {
  if (!/^[0-9a-f]{12}$/.test(ref) || context.store.sessions.find(ref).length > 0) return;
  if (context.env.NOMAD_ADDR ?? existsSync(defaultAddressMark(context)))
    await (await import("./list.js")).adopt(context, ref);
}

export async function collectFromNomad(context: Context): Promise<{ againInMs: number }> {
  context.requireWritable("collect from Nomad");
  const owed = join(context.home, "nomad", "owed");
  if (!existsSync(owed) || readdirSync(owed).length === 0) return { againInMs: Number.POSITIVE_INFINITY };
  return (await import("./collect.js")).collect(context);
}
