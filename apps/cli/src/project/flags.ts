import { Option } from "commander";
import { filled, variable } from "../parse.js";

/** The flags of `up` and `down`. */
export interface ProjectFlags {
  file?: string;
  dryRun?: boolean;
  follow?: boolean;
  foreground?: boolean;
  env?: Record<string, string>;
  json?: boolean;
}

export const fileOption = () =>
  new Option(
    "--file <file>",
    "the project file or its folder (default: the nearest lifesign.toml or Procfile)",
  ).argParser(filled);

export const envOption = () =>
  new Option("--env <NAME=value>", "set a variable, which wins over the files; repeatable").argParser(variable);
