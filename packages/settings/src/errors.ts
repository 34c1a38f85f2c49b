/** A file of settings cannot be read, or holds something that is not valid. */
export class SettingsError extends Error {
  override readonly name = "SettingsError";
  readonly code = "INVALID_CONFIG";
}
