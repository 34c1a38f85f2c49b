import { NomadError } from "@lifesign/nomad";
import { type Diagnosis, ok, warning } from "../../core/diagnosis.js";
import type { Clusters } from "./clusters.js";

/** Only a warning: local jobs work without it. */
export async function checkNomad(clusters: Clusters): Promise<Diagnosis> {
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
