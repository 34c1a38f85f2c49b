/** The flags of `up` and `down`. */
export interface ProjectFlags {
  file?: string;
  dryRun?: boolean;
  follow?: boolean;
  json?: boolean;
}
