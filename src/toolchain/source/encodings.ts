// Editors on Windows save in UTF-16 or in the region's code page, and the file doesn't say which.
import { fromByteString, toByteString } from "../../base/bytes.ts";
import { getOrAdd } from "../../base/collections.ts";
import { times } from "../../base/numbers.ts";

/** The most frequent characters of each language, as comments and messages in programs use it. */
const COMMON_KOREAN =
  "이다는의에을를하고가지한로기서은사리자도시수으대어인스나해정일아적부그전있들상제라만주보과니구여장소우동성위면개" +
  "용화게계내할모요문원행연합경결력출입값메데터트크드함산간성공실패복배열선언초당블록레커널호바디치작업종료확번째각및";
const COMMON_CHINESE =
  "的一是在不了有和中大为上个我以要时来用们生到作于出就分对成会可主发动同工也能下过子说种面而方后多定行学法所得经" +
  "进着等部度里如化高自二理起小现实加量都两体制机当使点从本去把性应开它合还因由其些然前外四那义平形相全表间与关各重" +
  "新线内数正心反明原利比或但第向此变条只没结解问意建无系最通并程果输入存据函计算配设备核块始初释放拷贝矩阵组错误值";

const among = (common: string) => (character: string) => (common.includes(character) ? 3 : 0);
const matching = (pattern: RegExp, score: number) => (character: string) => (pattern.test(character) ? score : 0);
const WIDE_PUNCTUATION = matching(/[\u3000-\u3011\uff01-\uff1f]/, 1);

/** How much each decoded character speaks for an encoding. The first of equals wins. */
const CANDIDATES: Readonly<Record<string, readonly ((character: string) => number)[]>> = {
  // Text in another encoding is almost never valid UTF-8 for long, so this is UTF-8 with a few stray bytes.
  "utf-8": [matching(/[\u00c0-\u00ff\u0400-\u045f\u2010-\u2027]/, 1), matching(/[\u3000-\u9fff\uac00-\ud7a3]/, 7)],
  "windows-1252": [matching(/[\u00a0\u2013\u2014\u2018\u2019\u201c\u201d]/, 0.4), matching(/[\u00df-\u00fc]/, 0.3)],
  "euc-kr": [among(COMMON_KOREAN), matching(/[\uac00-\ud7a3]/, 0.6), WIDE_PUNCTUATION],
  gbk: [among(COMMON_CHINESE), matching(/[\u4e00-\u9fff]/, 0.5), WIDE_PUNCTUATION],
  shift_jis: [matching(/[\u3041-\u30ff]/, 4), matching(/[\u4e00-\u9fff]/, 0.75), WIDE_PUNCTUATION],
  big5: [among(COMMON_CHINESE), matching(/[\u4e00-\u9fff]/, 0.25), WIDE_PUNCTUATION],
  "windows-1251": [matching(/[а-я]/, 0.25), matching(/[аеинорст]/, 0.75)],
};

const UNDECODABLE_PENALTY = 6;
/** Another script's letters inside a Latin word are accented Latin ones, misread. */
const MIXED_WORD = /[a-z][а-я]|[а-я][a-z]|[a-z][\u4e00-\ud7a3][a-z]/gi;

function plausibility(text: string, scorers: readonly ((character: string) => number)[]): number {
  let total = -(text.match(MIXED_WORD)?.length ?? 0);
  for (const [character] of text.matchAll(/\P{ASCII}/gu)) {
    if (character === "\ufffd") total -= UNDECODABLE_PENALTY;
    for (const score of scorers) total += score(character);
  }
  return total;
}

/** Nothing if the bytes aren't valid and `fatal` is set, or if this engine was built without the encoding. */
function decode(bytes: Uint8Array, encoding: string, fatal = false): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch {
    return undefined;
  }
}

const range = (first: number, last: number) => times(last - first + 1, (i) => first + i);

/** CP949 is EUC-KR with the remaining syllables, in their order, in the unused codes. Node knows only EUC-KR. */
function decodeKorean(bytes: Uint8Array): string | undefined {
  const standard = range(0xb0, 0xc8).flatMap((lead) => range(0xa1, 0xfe).flatMap((trail) => [lead, trail]));
  const known = new Set(decode(Uint8Array.from(standard), "euc-kr"));
  if (known.size === 0) return undefined;
  const syllables = range(0xac00, 0xd7a3)
    .map((code) => String.fromCharCode(code))
    .filter((one) => !known.has(one));
  const trails = (lead: number) => [
    ...range(0x41, 0x5a),
    ...range(0x61, 0x7a),
    ...range(0x81, lead < 0xa1 ? 0xfe : 0xa0),
  ];
  const codes = range(0x81, 0xc6).flatMap((lead) => trails(lead).map((trail) => String.fromCharCode(lead, trail)));
  const pairs = new Map(syllables.map((syllable, i) => [codes[i], syllable]));
  return toByteString(bytes).replace(/[\x80-\xff].?/g, (pair) =>
    getOrAdd(pairs, pair, () => decode(fromByteString(pair), "euc-kr") ?? ""),
  );
}

function decodeLegacy(bytes: Uint8Array): string {
  let best = { text: "", score: Number.NEGATIVE_INFINITY };
  for (const [encoding, scorers] of Object.entries(CANDIDATES)) {
    const text = encoding === "euc-kr" ? decodeKorean(bytes) : decode(bytes, encoding);
    if (text === undefined) continue;
    const score = plausibility(text, scorers);
    if (score > best.score) best = { text, score };
  }
  return best.text;
}

/** Source starts with a byte order mark or with ASCII, either of which shows the order. */
function utf16Of([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return undefined;
}

/** A source file's text, with `\n` for line ends and no byte order mark. Nothing for a binary file. */
export function decodeSource(bytes: Uint8Array): string | undefined {
  const utf16 = utf16Of(bytes);
  if (!utf16 && bytes.includes(0)) return undefined;
  const text = utf16 ? decode(bytes, utf16, true) : (decode(bytes, "utf-8", true) ?? decodeLegacy(bytes));
  return text?.includes("\0") ? undefined : text?.replace(/\r\n?/g, "\n");
}
