export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

type Span = Pick<Edit, "start" | "end">;

export const insertAt = (start: number, text: string): Edit => ({ start, end: start, text });

/** Shorter text is padded, so that what follows keeps its column. */
export const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text: text.padEnd(end - start) });

const newlinesIn = (text: string) => text.split("\n").length - 1;

/** Every line keeps its number. An edit that repeats or overlaps an earlier one is left out. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  const distinct = new Map(edits.map((edit) => [`${edit.start}:${edit.text}`, edit]));
  let [result, done] = ["", 0];
  for (const { start, end, text } of [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) continue;
    const lostLines = newlinesIn(source.slice(start, end)) - newlinesIn(text);
    result += source.slice(done, start) + text + "\n".repeat(Math.max(lostLines, 0));
    done = end;
  }
  return result + source.slice(done);
}
