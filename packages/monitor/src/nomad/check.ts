import { NomadError } from "@lifesign/nomad";
import type { Context } from "../context.js";
import { type Finding, ok, warning } from "../operations/finding.js";

/** Only a warning: local jobs work without it. */
export async function checkNomad(context: Context): Promise<Finding> {
  try {
    const { nomad } = (await context.nomad()).named();
    const { address, namespace } = nomad.cluster;
    const { length } = await nomad.list();
    return ok(`${address} answers; jobs of lifesign's in the namespace ${namespace}: ${length}`);
  } catch (error) {
    if (error instanceof NomadError) return warning(error.message);
    throw error;
  }
}
