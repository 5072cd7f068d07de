import { decodeText, fromByteString } from "../base/bytes.ts";
import { getOrAdd } from "../base/collections.ts";
import { isUserFile, type Location } from "../base/location.ts";
import { tokenize, unquote } from "./lexer.ts";

type Node = ReadonlyMap<string, string>;

/** A module's metadata, parsed only as far as it is asked for. */
export class DebugInfo {
  private readonly lines = new Map<string, string>();
  private readonly nodes = new Map<string, Node>();
  private readonly locations = new Map<string, Location | undefined>();

  add(line: string): void {
    this.lines.set(line.slice(0, line.indexOf(" ")), line);
  }

  /** The innermost place in the user's own files: code from a header counts where it was inlined. */
  location(id: string | undefined): Location | undefined {
    if (id === undefined) return undefined;
    if (!this.locations.has(id)) {
      const node = this.node(id);
      const file = this.text(this.node(this.node(node.get("scope")).get("file")), "filename");
      const [line, column] = [Number(node.get("line") ?? 0), Number(node.get("column") ?? 0)];
      const isOwn = file !== undefined && isUserFile(file) && line > 0;
      this.locations.set(id, isOwn ? { file, line, column } : this.location(node.get("inlinedAt")));
    }
    return this.locations.get(id);
  }

  functionName(id: string | undefined): string | undefined {
    return this.text(this.node(id), "name");
  }

  private text(node: Node, field: string): string | undefined {
    const token = node.get(field);
    return token && decodeText(fromByteString(unquote(token)));
  }

  private node(id = ""): Node {
    return getOrAdd(this.nodes, id, () => {
      const tokens = tokenize(this.lines.get(id) ?? "");
      return new Map(tokens.flatMap((token, i) => (token === ":" ? [[tokens[i - 1] ?? "", tokens[i + 1] ?? ""]] : [])));
    });
  }
}
