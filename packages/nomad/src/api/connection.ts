import { resolve } from "node:path";
import { unescape as decoded } from "node:querystring";
import { invalid } from "../errors.js";

/** The address, region and namespace of a cluster. It holds no secret. */
export interface Cluster {
  /** An `http:`, `https:` or `unix:` URL. */
  address: string;
  /** Null is the region of the agent at that address. */
  region: string | null;
  namespace: string;
}

/** How to authenticate. All but the last two fields are secrets, or paths to files that hold them. */
export interface Credentials {
  token?: string;
  /** `user:password`, for a proxy in front of Nomad. */
  httpAuth?: string;
  caCert?: string;
  caPath?: string;
  clientCert?: string;
  clientKey?: string;
  tlsServerName?: string;
  skipVerify?: boolean;
}

export interface Connection {
  cluster: Cluster;
  credentials: Credentials;
}

const DEFAULT_ADDRESS = "http://127.0.0.1:4646";

function addressOf(text: string): { address: string; httpAuth?: string } {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "unix:" && !url.host && url.pathname.startsWith("/")) return { address: url.href };
  // The value is not repeated, as it may hold a password.
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw invalid(`NOMAD_ADDR must be a URL such as ${DEFAULT_ADDRESS}`);
  const httpAuth = url.username ? decoded(`${url.username}:${url.password}`) : undefined;
  return { address: url.origin + url.pathname.replace(/\/+$/, ""), httpAuth };
}

function truthOf(name: string, text: string | undefined): boolean | undefined {
  if (!text) return undefined;
  if (/^(1|t|true|0|f|false)$/i.test(text)) return /^[1t]/i.test(text);
  throw invalid(`${name} must be true or false, not "${text}"`);
}

/** Reads the variables that Nomad's own command does. One that is empty counts as unset. */
export function connectionFrom(env: Readonly<Record<string, string | undefined>> = process.env): Connection {
  const { address, httpAuth } = addressOf(env.NOMAD_ADDR || DEFAULT_ADDRESS);
  const namespace = env.NOMAD_NAMESPACE || "default";
  if (!/^[a-z0-9-]{1,128}$/i.test(namespace))
    throw invalid(`NOMAD_NAMESPACE must be the name of one namespace, not "${namespace}"`);
  const token = env.NOMAD_TOKEN?.trim();
  if (token && !/^[!-~]+$/.test(token)) throw invalid("NOMAD_TOKEN holds characters that no token has");
  const path = (file: string | undefined) => file && resolve(file);
  const given: Credentials = {
    token,
    httpAuth: env.NOMAD_HTTP_AUTH || httpAuth,
    caCert: path(env.NOMAD_CACERT),
    caPath: path(env.NOMAD_CAPATH),
    clientCert: path(env.NOMAD_CLIENT_CERT),
    clientKey: path(env.NOMAD_CLIENT_KEY),
    tlsServerName: env.NOMAD_TLS_SERVER_NAME,
    skipVerify: truthOf("NOMAD_SKIP_VERIFY", env.NOMAD_SKIP_VERIFY),
  };
  const credentials = Object.fromEntries(Object.entries(given).filter(([, value]) => (value ?? "") !== ""));
  return { cluster: { address, region: env.NOMAD_REGION || null, namespace }, credentials };
}
