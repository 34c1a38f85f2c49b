import { isDeepStrictEqual } from "node:util";
import { isSystemError } from "@lifesign/internal/system-error";
import { type Cluster, type Connection, connectionFrom, type Nomad, NomadError, openNomad } from "@lifesign/nomad";
import { configPath } from "@lifesign/settings";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { NomadFiles } from "./files.js";
import { NomadSettings, type Variables } from "./settings.js";

/** A cluster with the credentials for it, and the client that uses them. */
export interface Target {
  connection: Connection;
  nomad: Nomad;
}

/** Variables that make no sense name no cluster. Submitting reports them. */
function connectionIfValid(variables: Variables): Connection | undefined {
  try {
    return connectionFrom(variables);
  } catch (error) {
    if (error instanceof NomadError) return undefined;
    throw error;
  }
}

/** Undefined if Nomad lets this client in. */
export async function accessFailure(nomad: Nomad): Promise<NomadError | undefined> {
  try {
    return void (await nomad.checkAccess());
  } catch (error) {
    if (error instanceof NomadError) return error;
    throw error;
  }
}

/** The clusters that a monitor has connected to, and what it remembers of their jobs while it is open. */
export class Clusters {
  readonly files: NomadFiles;
  readonly settings: NomadSettings;
  /** The revision of each live record when its cluster was last asked. */
  readonly revisions = new Map<string, number>();
  /** When each log was last collected. Undefined unless this monitor collects them. */
  collectedAt: Map<string, { at: number; ended: boolean }> | undefined;
  /** For each job that is not sealed: when it was first seen running or sealing was last tried, and how its node was then. */
  readonly sealTimers = new Map<string, { at: number; disconnected: boolean }>();
  /** Why a cluster last failed to take a queued job, and when. */
  readonly setbacks = new WeakMap<Nomad, { at: number; error: NomadError }>();
  readonly #open = new Map<string, Nomad>();
  readonly #checked = new WeakSet<Nomad>();

  constructor(private readonly parts: Parts<"home" | "env" | "readOnly" | "store" | "until" | "clusterFromSettings">) {
    this.files = new NomadFiles(parts);
    this.settings = new NomadSettings(parts.home);
  }

  /** The cluster that the environment names, or else the settings. */
  named(): Target {
    const { current } = this.settings;
    if (current instanceof Error && !this.parts.env.NOMAD_ADDR) throw current;
    return this.#target(connectionFrom(this.#variables()));
  }

  /** The cluster that new jobs go to. */
  forNewJobs(): Target {
    if (!this.parts.clusterFromSettings) return this.named();
    const { current } = this.settings;
    if (current instanceof Error) throw current;
    if (current) return this.#target(connectionFrom(current));
    const advice = `Name one in the table [nomad] of ${configPath(this.parts.home)}.`;
    throw new MonitorError("INVALID_OPTION", `Nothing was submitted: the settings name no Nomad cluster. ${advice}`);
  }

  /** The cluster that a record names. Credentials count only for the address that they were given for. */
  targetOf(cluster: Cluster): Target {
    return this.#target({ cluster, credentials: { ...this.files.credentials(cluster), ...this.#given(cluster) } });
  }

  of(cluster: Cluster): Nomad {
    return this.targetOf(cluster).nomad;
  }

  /** If the saved credentials, which the daemon uses, no longer work and this process's do, it replaces them. */
  async renewCredentials(cluster: Cluster): Promise<void> {
    const { connection, nomad } = this.targetOf(cluster);
    if (this.parts.readOnly || this.#checked.has(nomad)) return;
    this.#checked.add(nomad);
    const credentials = this.files.credentials(cluster) ?? {};
    if (isDeepStrictEqual(credentials, connection.credentials)) return;
    if (!(await accessFailure(this.#target({ cluster, credentials }).nomad)) || (await accessFailure(nomad))) return;
    try {
      this.files.saveCredentials(connection);
    } catch (error) {
      if (!isSystemError(error)) throw error;
    }
  }

  #configured(): Variables | undefined {
    const { current } = this.settings;
    return current instanceof Error ? undefined : current;
  }

  /** Each variable overrides its setting. With another address, no setting counts. */
  #variables(): Variables {
    const configured = this.#configured();
    if (!configured) return this.parts.env;
    const given = Object.entries(this.parts.env).filter(([name, value]) => name.startsWith("NOMAD_") && value);
    const merged = { ...configured, ...Object.fromEntries(given) };
    const isSame = connectionIfValid(merged)?.cluster.address === connectionIfValid(configured)?.cluster.address;
    return isSame ? merged : this.parts.env;
  }

  /** The token in the settings is for their namespace, and must not displace one that was saved for another. */
  #given({ address, namespace }: Cluster) {
    const configured = this.#configured();
    const settings = configured && connectionIfValid(configured);
    const { env } = this.parts;
    const shell = connectionIfValid({ ...env, NOMAD_ADDR: env.NOMAD_ADDR || configured?.NOMAD_ADDR });
    return {
      ...(settings?.cluster.address === address && settings.cluster.namespace === namespace && settings.credentials),
      ...(shell?.cluster.address === address && shell.credentials),
    };
  }

  #target(connection: Connection): Target {
    const key = JSON.stringify([connection.cluster, connection.credentials].map((part) => Object.entries(part).sort()));
    const nomad = this.#open.get(key) ?? openNomad({ connection, signal: this.parts.until() });
    this.#open.set(key, nomad);
    return { connection, nomad };
  }
}
