import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { argvOf, hookCommand } from "./hook-command.js";
import { JsonDocument } from "./json-document.js";
import type { HookFormat } from "./spec.js";

export interface OwnHook {
  event: string;
  node: Node;
  argv: string[];
}

const COMMAND_KEYS = ["command", "bash", "powershell"];

export const blankText = (format: HookFormat) => `${JSON.stringify(format.blank ?? {}, null, 2)}\n`;

export function openHooks(text: string | null, file: string, format: HookFormat): JsonDocument {
  return new JsonDocument(text?.trim() ? text : blankText(format), file, format);
}

/** The handlers that lifesign wrote, under any event. */
export function ownHooks(document: JsonDocument): OwnHook[] {
  const hooks = document.valueAt(document.root, "hooks");
  if (hooks && hooks.type !== "object") throw document.refusal(hooks.offset, '"hooks" must be an object');
  return (hooks?.children ?? []).flatMap(({ children: [key, list] = [] }) =>
    (list?.type === "array" ? (list.children ?? []) : [])
      .flatMap((entry) => document.valueAt(entry, "hooks")?.children ?? [entry])
      .flatMap((node) => {
        const argv = argvOf(COMMAND_KEYS.map((name) => document.valueAt(node, name)).find(Boolean)?.value);
        return argv ? [{ event: key?.value, node, argv }] : [];
      }),
  );
}

/** Takes a handler out, along with the group, list and `hooks` key that held nothing else. */
function removeHook(document: JsonDocument, handler: Node): void {
  let node = handler;
  for (;;) {
    const item = node.parent?.type === "property" ? node.parent : node;
    const holder = item.parent;
    if (!holder || holder === document.root) break;
    const { text } = document;
    const others =
      text.slice(holder.offset + 1, item.offset) +
      text.slice(item.offset + item.length, holder.offset + holder.length - 1);
    // A group without its handlers means nothing, whatever else it says.
    const isGroup = holder.type === "object" && holder.parent?.type === "array";
    if (others.trim() && !isGroup) break;
    node = holder;
  }
  document.remove(node);
}

function addHook(document: JsonDocument, event: string, entry: unknown): void {
  const hooks = document.valueAt(document.root, "hooks");
  const list = document.valueAt(hooks, event);
  if (list && list.type !== "array") throw document.refusal(list.offset, `"hooks.${event}" must be a list`);
  if (list) document.append(list, entry);
  else if (hooks) document.append(hooks, [entry], event);
  else document.append(document.root, { [event]: [entry] }, "hooks");
}

/** Leaves exactly one handler of ours for each event, or none when there is no `argv`. */
export function setHooks(document: JsonDocument, format: HookFormat, argv: string[] | undefined): void {
  const events = argv ? format.events : [];
  const isSurplus = ({ event }: OwnHook, index: number, all: OwnHook[]) =>
    !events.includes(event) || all.findIndex((other) => other.event === event) !== index;
  for (let hook = ownHooks(document).findLast(isSurplus); hook; hook = ownHooks(document).findLast(isSurplus)) {
    removeHook(document, hook.node);
  }
  for (const event of events) {
    const handler = format.handler(hookCommand([...(argv ?? []), ...(format.flat ? [event] : [])]));
    const old = ownHooks(document).find((hook) => hook.event === event)?.node;
    if (!old) addHook(document, event, format.flat ? handler : { hooks: [handler] });
    // In place, because Codex keeps its trust in a hook by position.
    else if (!isDeepStrictEqual({ ...getNodeValue(old) }, handler)) document.replace(old, handler);
  }
}
