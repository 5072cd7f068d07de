import { isOneOf } from "./collections.ts";

/** A cursor over a list of tokens, for parsers that look one or two ahead. The end reads as "". */
export class Tokens {
  private position = 0;

  constructor(
    private readonly tokens: readonly string[],
    private readonly fail: (message: string) => Error = (message) => new SyntaxError(message),
  ) {}

  get done(): boolean {
    return this.position >= this.tokens.length;
  }

  peek(ahead = 0): string {
    return this.tokens[this.position + ahead] ?? "";
  }

  next(): string {
    if (this.done) throw this.unexpected("more");
    return this.tokens[this.position++] ?? "";
  }

  /** Takes the token if it comes next. */
  accept(token: string): boolean {
    const found = this.peek() === token;
    if (found) this.position++;
    return found;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.unexpected(`"${token}"`);
  }

  choice<T extends string>(choices: readonly T[]): T {
    const token = this.peek();
    if (!isOneOf(choices, token)) throw this.unexpected(`one of ${choices.join(", ")}`);
    this.position++;
    return token;
  }

  number(): number {
    if (this.done || !Number.isFinite(Number(this.peek()))) throw this.unexpected("a number");
    return Number(this.next());
  }

  /** Items separated by commas, between brackets. */
  list<T>(open: string, close: string, item: () => T): T[] {
    const items: T[] = [];
    this.expect(open);
    if (this.accept(close)) return items;
    do items.push(item());
    while (this.accept(","));
    this.expect(close);
    return items;
  }

  /** The token that follows a later one, without moving. */
  after(token: string): string | undefined {
    const index = this.tokens.indexOf(token, this.position);
    return index < 0 ? undefined : (this.tokens[index + 1] ?? "");
  }

  unexpected(wanted: string): Error {
    const context = this.tokens.slice(Math.max(0, this.position - 6), this.position + 4).join(" ");
    return this.fail(`expected ${wanted} but found "${this.peek()}" in: ${context}`);
  }
}
