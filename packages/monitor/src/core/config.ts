// `@lifesign/settings` reads config.toml. Its errors leave the monitor as `MonitorError`s.
import { type Config, loadConfig as load, SettingsError } from "@lifesign/settings";
import { MonitorError } from "./errors.js";

export function asMonitorError<Failure>(error: Failure): Failure | MonitorError {
  return error instanceof SettingsError ? new MonitorError(error.code, error.message) : error;
}

export function loadConfig(home: string): Promise<Config> {
  return load(home).catch((error: unknown) => Promise.reject(asMonitorError(error)));
}

export function isConfigError(error: unknown): error is MonitorError {
  return error instanceof MonitorError && error.code === "INVALID_CONFIG";
}
