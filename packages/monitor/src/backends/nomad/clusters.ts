import { isDeepStrictEqual } from "node:util";
import { isSystemError } from "@lifesign/internal/system-error";
import { type Cluster, type Connection, connectionFrom, type Nomad, NomadError, openNomad } from "@lifesign/nomad";
import type { Parts } from "../../core/parts.js";
import { NomadFiles } from "./files.js";
import type { Placement } from "./placement.js";

/** The clusters that a monitor has connected to, and what it remembers of their jobs while it is open. */
export class Clusters {
  readonly files: NomadFiles;
  /** The revision of each live record when its cluster was last asked. */
  readonly revisions = new Map<string, number>();
  /** When each log was last collected. Undefined unless this monitor collects them. */
  collectedAt: Map<string, { at: number; ended: boolean }> | undefined;
  /** For each job that is not sealed: when it was first seen running or sealing was last tried, and how its node was then. */
  readonly sealTimers = new Map<string, { at: number; disconnected: boolean }>();
  readonly #open = new Map<string, Nomad>();
  readonly #checked = new WeakSet<Nomad>();

  constructor(private readonly parts: Parts<"home" | "env" | "readOnly" | "store" | "until">) {
    this.files = new NomadFiles(parts);
  }

  /** The cluster that the environment names. */
  named(): { connection: Connection; nomad: Nomad } {
    const connection = connectionFrom(this.parts.env);
    return { connection, nomad: this.#openOnce(connection) };
  }

  /** The cluster that a record names. The environment's credentials count only for the address that they were given for. */
  of(cluster: Cluster): Nomad {
    return this.#openOnce({ cluster, credentials: { ...this.files.credentials(cluster), ...this.#given(cluster) } });
  }

  /** Call it after a request that worked. If the saved credentials, which the daemon uses, no longer do, it replaces them. */
  async renewCredentials({ cluster, job }: Placement): Promise<void> {
    const nomad = this.of(cluster);
    if (this.parts.readOnly || this.#checked.has(nomad)) return;
    this.#checked.add(nomad);
    const kept = this.files.credentials(cluster) ?? {};
    const credentials = { ...kept, ...this.#given(cluster) };
    if (isDeepStrictEqual(kept, credentials)) return;
    const [seen] = await this.#openOnce({ cluster, credentials: kept }).look([job]);
    try {
      if (seen?.verdict === "unknown" && seen.node === null) this.files.saveCredentials({ cluster, credentials });
    } catch (error) {
      if (!isSystemError(error)) throw error;
    }
  }

  #given({ address }: Cluster) {
    try {
      const { cluster, credentials } = connectionFrom(this.parts.env);
      return cluster.address === address ? credentials : {};
    } catch (error) {
      // Variables that make no sense name no address. Submitting reports them.
      if (error instanceof NomadError) return {};
      throw error;
    }
  }

  #openOnce(connection: Connection): Nomad {
    const key = JSON.stringify([connection.cluster, connection.credentials].map((part) => Object.entries(part).sort()));
    const nomad = this.#open.get(key) ?? openNomad({ connection, signal: this.parts.until() });
    this.#open.set(key, nomad);
    return nomad;
  }
}
