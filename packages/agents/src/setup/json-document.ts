import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type AgentError, agentError } from "../errors.js";

/** What an agent allows in its settings beyond strict JSON. */
export interface JsonDialect {
  comments?: boolean;
  trailingCommas?: boolean;
}

const endOf = (node: Node) => node.offset + node.length;

/**
 * A JSON text that is changed by splicing, so that every other byte stays. jsonc-parser's own `modify` reformats the
 * neighbouring lines and drops their comments. A change makes earlier nodes stale.
 */
export class JsonDocument {
  root: Node;
  private readonly newline: string;
  private readonly step: string;

  constructor(
    public text: string,
    private readonly file: string,
    private readonly dialect: JsonDialect,
  ) {
    this.newline = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
    this.step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    this.root = this.parse();
  }

  refusal(offset: number, fault: string): AgentError {
    const line = this.text.slice(0, offset).split(/\r\n|\n|\r/).length;
    return agentError("SETTINGS_INVALID", `${this.file}, line ${line}: ${fault}`, "Correct it and try again.");
  }

  /** The value of a key. Of two keys alike the last counts, as it does for the agents. */
  valueAt(object: Node | undefined, key: string): Node | undefined {
    if (object?.type !== "object") return undefined;
    return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }

  /** Adds an item to an array or, with a key, to an object. */
  append(container: Node, value: unknown, key?: string): void {
    const last = container.children?.at(-1);
    const close = endOf(container) - 1;
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    if (last && !/[\r\n]/.test(this.text.slice(container.offset, last.offset))) {
      this.splice([endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`]);
      return;
    }
    const outer = this.indentAt(container.offset);
    const lineStart = this.newline + (last ? this.indentAt(last.offset) : outer + this.step);
    const item = lineStart + label + this.print(value, lineStart);
    // After any comment that follows the last item, which belongs to that item.
    const at = this.text.slice(0, close).trimEnd().length;
    if (last && this.commaAfter(last)) this.splice([at, at, `${item},`]);
    else if (last) this.splice([at, at, item], [endOf(last), endOf(last), ","]);
    else this.splice([at, at, /[\r\n]/.test(this.text.slice(at, close)) ? item : item + this.newline + outer]);
  }

  replace(node: Node, value: unknown): void {
    this.splice([node.offset, endOf(node), this.print(value, this.newline + this.indentAt(node.offset))]);
  }

  /** Takes out an item or a key's value, with its key and one comma. The comments around it stay. */
  remove(value: Node): void {
    const node = value.parent?.type === "property" ? value.parent : value;
    const container = node.parent ?? node;
    const siblings = container.children ?? [];
    const previous = siblings[siblings.indexOf(node) - 1];
    const start = this.text.slice(0, node.offset).trimEnd().length;
    const rest = this.text.slice(endOf(node), endOf(container) - 1);
    if (siblings.length === 1 && start === container.offset + 1 && !rest.trim()) {
      this.splice([start, endOf(container) - 1, ""]);
      return;
    }
    // A line comment before the item must keep the line break that ends it.
    const lineBefore =
      this.text
        .slice(container.offset, start)
        .split(/[\r\n]/)
        .at(-1) ?? "";
    const keepBreak = lineBefore.includes("//") && !/^,?[ \t]*[\r\n]/.test(rest);
    const cut: Splice = [keepBreak ? node.offset : start, endOf(node), ""];
    const comma = this.commaAfter(node) ?? (previous && this.commaAfter(previous));
    this.splice(...(comma ? [cut, comma] : [cut]).sort(([a], [b]) => b - a));
  }

  /** The splice that removes the comma after an item, if it has one. */
  private commaAfter(node: Node): Splice | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    const at = scanner.getTokenOffset();
    return this.text[at] === "," ? [at, at + 1, ""] : undefined;
  }

  private indentAt(offset: number): string {
    const before = this.text.slice(0, offset);
    return /^[ \t]*/.exec(before.slice(Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1))?.[0] ?? "";
  }

  private print(value: unknown, lineStart: string): string {
    return JSON.stringify(value, null, this.step).replaceAll("\n", lineStart);
  }

  /** Applies the splices, which must be ordered from the end of the text to its start. */
  private splice(...splices: Splice[]): void {
    for (const [start, end, insert] of splices) this.text = this.text.slice(0, start) + insert + this.text.slice(end);
    this.root = this.parse();
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    const options = { disallowComments: !this.dialect.comments, allowTrailingComma: this.dialect.trailingCommas };
    const root = parseTree(this.text.replace(/^\uFEFF/, " "), errors, options);
    const [first] = errors;
    if (first) {
      const name = printParseErrorCode(first.error);
      const words = name.replace(/\B[A-Z]/g, " $&").toLowerCase();
      const afterComma = this.text.slice(0, first.offset).trimEnd().endsWith(",");
      const general = afterComma && /[}\]]/.test(this.text[first.offset] ?? "") ? "a comma after the last item" : words;
      const fault = name === "InvalidCommentToken" ? "this agent allows no comments" : general;
      throw this.refusal(first.offset, `not valid JSON (${fault})`);
    }
    if (root?.type !== "object") throw this.refusal(root?.offset ?? 0, "the settings must be a JSON object");
    return root;
  }
}

type Splice = [start: number, end: number, insert: string];
