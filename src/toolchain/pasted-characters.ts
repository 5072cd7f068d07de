// Web pages, slides and East Asian keyboards put look-alikes in the place of ASCII.

export interface PastedCharacter {
  readonly name: string;
  /** What the author meant. */
  readonly advice: string;
}

const lookAlike = (characters: string, name: string, plain: string) => ({ characters, name, advice: `type ${plain}` });

const LOOK_ALIKES = [
  lookAlike("\u00a0\u202f\u2007", "a non-breaking space", "an ordinary space"),
  lookAlike("\u3000", "a full-width space", "an ordinary space"),
  lookAlike("\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a", "a typographic space", "an ordinary space"),
  lookAlike("\u201c\u201d\u201e\u2033", "a curly quote", 'a straight " instead'),
  lookAlike("\u2018\u2019\u2032", "a curly quote", "a straight ' instead"),
  lookAlike("\u2010\u2011\u2012\u2013\u2014\u2212", "a typographic dash", "- instead"),
  lookAlike("\u00d7\u2217", "a multiplication sign", "* instead"),
  lookAlike("\u00ab\u226a\u22d8", "a guillemet or a ligature", "each < on its own"),
  lookAlike("\u00bb\u226b\u22d9", "a guillemet or a ligature", "each > on its own"),
  lookAlike("\u2026", "an ellipsis", "the code that it stands for"),
  { characters: "\u00ad\u200b\u200c\u200d\u2060\ufeff", name: "an invisible character", advice: "delete it" },
];

const FULL_WIDTH = { first: 0xff01, last: 0xff5e, offset: 0xfee0 };

export function describePasted(codePoint: number): PastedCharacter | undefined {
  const character = String.fromCodePoint(codePoint);
  const code = `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
  const found =
    codePoint >= FULL_WIDTH.first && codePoint <= FULL_WIDTH.last
      ? lookAlike(character, "a full-width character", `${String.fromCodePoint(codePoint - FULL_WIDTH.offset)} instead`)
      : LOOK_ALIKES.find(({ characters }) => characters.includes(character));
  return found && { name: `${found.name} (${code})`, advice: found.advice };
}
