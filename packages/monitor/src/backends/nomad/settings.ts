import { configPath, readText, SettingsError } from "@lifesign/settings";
import { asMonitorError, isConfigError, loadConfig } from "../../core/config.js";
import type { MonitorError } from "../../core/errors.js";

export type Variables = Record<string, string | undefined>;

/** The table `[nomad]` of config.toml, as the variables that say the same. It is parsed again only when it changes. */
export class NomadSettings {
  /** Undefined if the settings name no cluster, and an error if they cannot be read. */
  current: Variables | MonitorError | undefined;
  #text = "";

  constructor(private readonly home: string) {}

  async refresh(): Promise<void> {
    let text = "";
    try {
      text = readText(configPath(this.home), "");
      if (text !== this.#text || text === "") this.current = text.includes("nomad") ? await this.#load() : undefined;
    } catch (error) {
      if (!(error instanceof SettingsError || isConfigError(error))) throw error;
      this.current = asMonitorError(error) as MonitorError;
    }
    this.#text = text;
  }

  async #load(): Promise<Variables | undefined> {
    const { nomad } = await loadConfig(this.home);
    return (
      nomad && {
        NOMAD_ADDR: nomad.address,
        NOMAD_NAMESPACE: nomad.namespace,
        NOMAD_REGION: nomad.region,
        NOMAD_TOKEN: nomad.token,
        NOMAD_HTTP_AUTH: nomad.httpAuth,
        NOMAD_CACERT: nomad.caCert,
        NOMAD_CAPATH: nomad.caPath,
        NOMAD_CLIENT_CERT: nomad.clientCert,
        NOMAD_CLIENT_KEY: nomad.clientKey,
        NOMAD_TLS_SERVER_NAME: nomad.tlsServerName,
        NOMAD_SKIP_VERIFY: nomad.skipVerify?.toString(),
      }
    );
  }
}
