import { isDeepStrictEqual } from "node:util";
import { type Cluster, type Connection, connectionFrom, type Nomad, NomadError, openNomad } from "@lifesign/nomad";
import type { Context } from "../context.js";
import { isSystemError } from "../errors.js";
import { NomadFiles } from "./files.js";
import type { Placement } from "./placement.js";

/** The clusters that a monitor has had to do with, and what it remembers of their jobs while it is open. */
export class Clusters {
  readonly files: NomadFiles;
  /** The revision of each live record at the last look. */
  readonly revisions = new Map<string, number>();
  /** When each log was last collected. Undefined unless this monitor collects them. */
  collectedAt: Map<string, { at: number; ended: boolean }> | undefined;
  /** For each job that is not sealed: when it was first seen running or last tried, and how its node was then. */
  readonly sealing = new Map<string, { at: number; disconnected: boolean }>();
  readonly #open = new Map<string, Nomad>();
  readonly #checked = new WeakSet<Nomad>();

  constructor(private readonly context: Context) {
    this.files = new NomadFiles(context);
  }

  /** The one that the environment names. */
  named(): { connection: Connection; nomad: Nomad } {
    const connection = connectionFrom(this.context.env);
    return { connection, nomad: this.#openOnce(connection) };
  }

  /** The one that a record names. The environment's credentials count only for the address that they were given for. */
  of(cluster: Cluster): Nomad {
    return this.#openOnce({ cluster, credentials: { ...this.files.credentials(cluster), ...this.#given(cluster) } });
  }

  /** After a look that worked: if the kept credentials no longer do, these take their place, for the daemon's sake. */
  async renew({ cluster, job }: Placement): Promise<void> {
    const nomad = this.of(cluster);
    if (this.context.readOnly || this.#checked.has(nomad)) return;
    this.#checked.add(nomad);
    const kept = this.files.credentials(cluster) ?? {};
    const credentials = { ...kept, ...this.#given(cluster) };
    if (isDeepStrictEqual(kept, credentials)) return;
    const [seen] = await this.#openOnce({ cluster, credentials: kept }).look([job]);
    try {
      if (seen?.verdict === "unknown" && seen.node === null) this.files.keepCredentials({ cluster, credentials });
    } catch (error) {
      if (!isSystemError(error)) throw error;
    }
  }

  #given({ address }: Cluster) {
    try {
      const { cluster, credentials } = connectionFrom(this.context.env);
      return cluster.address === address ? credentials : {};
    } catch (error) {
      // Variables that make no sense name no address. Submitting reports them.
      if (error instanceof NomadError) return {};
      throw error;
    }
  }

  #openOnce(connection: Connection): Nomad {
    const key = JSON.stringify([connection.cluster, connection.credentials].map((part) => Object.entries(part).sort()));
    const nomad = this.#open.get(key) ?? openNomad({ connection, signal: this.context.until() });
    this.#open.set(key, nomad);
    return nomad;
  }
}
