// Visual Studio's formatter turns `<<<` and `>>>` into `<< <` and `>> >`. nvcc still reads them as a launch.
import { applyEdits, type Edit } from "./edits.ts";
import { tokenize } from "./lexer.ts";

const MAY_BE_SPLIT = /<[\s\\]+<|>[\s\\]+>/;

export function joinChevrons(source: string): string {
  if (!MAY_BE_SPLIT.test(source)) return source;
  const tokens = tokenize(source);
  const edits: Edit[] = [];
  let inLaunch = false;
  for (const [i, { text, start }] of tokens.entries()) {
    if (text === ";") inLaunch = false;
    const [second, third] = [tokens[i + 1], tokens[i + 2]];
    if (second?.text !== text || third?.text !== text) continue;
    const opens = text === "<" && tokens[i - 1]?.text !== "operator";
    // In a longer run, the first ones close template arguments.
    const closes = text === ">" && inLaunch && tokens[i + 3]?.text !== ">";
    if (!opens && !closes) continue;
    inLaunch = true;
    const between = source.slice(start + 1, second.start) + source.slice(second.end, third.start);
    if (between) edits.push({ start, end: third.end, text: text.repeat(3) + between });
  }
  return applyEdits(source, edits);
}
