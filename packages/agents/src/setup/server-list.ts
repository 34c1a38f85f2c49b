// Edits lifesign's entry in an agent's list of MCP servers, and leaves every other byte of the file as it is.
import { isDeepStrictEqual } from "node:util";
import { getNodeValue } from "jsonc-parser";
import { parse, TomlError } from "smol-toml";
import { agentError } from "../errors.js";
import { type Fields, fieldsOf } from "../json-lines.js";
import { type JsonDialect, JsonDocument } from "./json-document.js";

const NAME = "lifesign";

export interface ServerList {
  /** The server that has lifesign's name, whoever wrote it. */
  entry: unknown;
  /** The file's text with this server added. */
  add(server: Fields): string;
  /** The file's text without the server. It is empty if nothing else is left. */
  remove(): string;
}

export function jsonServerList(text: string, file: string, key: string, dialect: JsonDialect): ServerList {
  const document = new JsonDocument(text.trim() ? text : "{}\n", file, dialect);
  const servers = document.valueAt(document.root, key);
  if (servers && servers.type !== "object") throw document.refusal(servers.offset, `"${key}" must be an object`);
  const own = document.valueAt(servers, NAME);
  return {
    entry: own && getNodeValue(own),
    add(server) {
      if (servers) document.append(servers, server, NAME);
      else document.append(document.root, { [NAME]: server }, key);
      return document.text;
    },
    remove() {
      if (own) document.remove(own);
      const rest = document.valueAt(document.root, key);
      if (rest && /^\{\s*\}$/.test(document.text.slice(rest.offset, rest.offset + rest.length))) document.remove(rest);
      return document.text === "{}\n" ? "" : document.text;
    },
  };
}

function parseToml(text: string, file: string, advice: string): Fields {
  try {
    return parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw agentError("SETTINGS_INVALID", `${file}, line ${error.line}: not valid TOML`, advice);
  }
}

export function tomlServerList(text: string, file: string, key: string): ServerList {
  const split = (source: string, advice: string) => {
    const { [key]: servers, ...settings } = parseToml(source, file, advice);
    const { [NAME]: entry, ...others } = fieldsOf(servers);
    return { entry, rest: { settings, others } };
  };
  const { entry, rest } = split(text, "Correct it and try again.");
  // The edit is made on the text, so it is kept only if it parses to what was meant.
  const checked = (edited: string, hasEntry: boolean) => {
    const advice = `The list of servers is written in a way that lifesign cannot edit. Change [${key}.${NAME}] yourself.`;
    const after = split(edited, advice);
    if (isDeepStrictEqual(after.rest, rest) && (after.entry !== undefined) === hasEntry) return edited;
    throw agentError("SETTINGS_INVALID", `${file} was left as it is`, advice);
  };
  // A file may have both kinds. Only with its last kind does a removal restore every byte.
  const newline = text[text.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  return {
    entry,
    add(server) {
      const lines = Object.entries(server).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
      const table = [`[${key}.${NAME}]`, ...lines].join(newline);
      if (text === "") return checked(table + newline, true);
      return checked(text.endsWith("\n") ? text + newline + table + newline : text + newline + newline + table, true);
    },
    remove() {
      // The agent adds tables of its own below the server's, such as one for each approved tool.
      const header = String.raw`[ \t]*\[${key}\.${NAME}(\.[^\]\r\n]+)?\][^\r\n]*`;
      const values = String.raw`((\r?\n[ \t]*(#[^\r\n]*)?)*\r?\n[ \t]*[^\s#[][^\r\n]*)*`;
      const edited = text.replace(new RegExp(String.raw`(^|(\r?\n){1,2})${header}${values}`, "g"), "");
      return checked(edited.trim() ? edited : "", false);
    },
  };
}
