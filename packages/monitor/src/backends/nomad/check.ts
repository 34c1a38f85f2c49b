import { NomadError } from "@lifesign/nomad";
import { type Diagnosis, ok, warning } from "../../core/diagnosis.js";
import type { Parts } from "../../core/parts.js";
import type { Clusters } from "./clusters.js";

/** Only a warning: local jobs work without it. */
export async function checkNomad({ env }: Parts<"env">, clusters: Clusters): Promise<Diagnosis> {
  const { current } = clusters.settings;
  if (!env.NOMAD_ADDR && current instanceof Error) return warning("not tried: the settings cannot be read");
  if (!env.NOMAD_ADDR && !current) return ok("not used: NOMAD_ADDR is not set");
  try {
    const { nomad } = clusters.named();
    const { address, namespace } = nomad.cluster;
    const { length } = await nomad.list();
    return ok(`${address} answers; jobs of lifesign's in the namespace ${namespace}: ${length}`);
  } catch (error) {
    if (error instanceof NomadError) return warning(error.message);
    throw error;
  }
}
