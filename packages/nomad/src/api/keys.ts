import { hasCode } from "../errors.js";
import type { Api, Call } from "./api.js";
import { keySet } from "./schemas.js";

/**
 * The ids of the cluster's public signing keys. Anyone may read them, and no other cluster has them, so they tell a
 * cluster from one that has taken its address. None, where a proxy hides them.
 */
export async function clusterKeys(api: Api, call: Call = {}): Promise<string[]> {
  try {
    const { value } = await api.json("/.well-known/jwks.json", keySet, call);
    return (value.keys ?? []).map(({ kid }) => kid);
  } catch (error) {
    if (hasCode(error, "NOMAD_NOT_FOUND", "NOMAD_DENIED")) return [];
    throw error;
  }
}
