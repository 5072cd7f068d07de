// Objects and archives, as they lie on disk between the steps of a Makefile.
import { decodeText, encodeText, fromByteString, toByteString } from "../base/bytes.ts";
import { UserError } from "../base/errors.ts";
import type { LinkInput } from "./link.ts";

const FORMAT_VERSION = 1;

/** GNU ld reads a file that it doesn't know as a script, and this one makes it say what is wrong. */
const ADVICE_FOR_LD = `INPUT("this machine's code in an object that curun built. Link with nvcc, or run: curun make")`;
const OBJECT = /^\/\* curun object, format (\d+) \*\/\n(?:.*\n\/\* ([\w+/]*=*) \*\/\n$)?/;

export const objectFile = (wasm: Uint8Array): Uint8Array =>
  encodeText(`/* curun object, format ${FORMAT_VERSION} */\n${ADVICE_FOR_LD}\n/* ${btoa(toByteString(wasm))} */\n`);

const startsWith = (bytes: Uint8Array, text: string) => toByteString(bytes.subarray(0, text.length)) === text;

function objectIn(file: Uint8Array, name: string): Uint8Array | undefined {
  if (!startsWith(file, "/* curun object")) return undefined;
  const [, version, encoded] = OBJECT.exec(decodeText(file)) ?? [];
  if (Number(version) !== FORMAT_VERSION || encoded === undefined || encoded.length % 4 !== 0)
    throw new UserError(`${name} is damaged, or was built by another version of curun; build it again`);
  return fromByteString(atob(encoded));
}

/** ELF, Mach-O and COFF. */
export const isNativeCode = (bytes: Uint8Array): boolean =>
  ["\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x64\x86"].some((magic) => startsWith(bytes, magic));

const ARCHIVE_MAGIC = "!<arch>\n";
const MEMBER = { nameBytes: 16, sizeAt: 48, sizeBytes: 10, headerBytes: 60 };

export function archiveFile(members: readonly LinkInput[]): Uint8Array {
  const texts = members.map(({ name, bytes }) => {
    const contents = toByteString(objectFile(bytes));
    const shortName = `${name.replace(/[^\w.-]/g, "_").slice(1 - MEMBER.nameBytes)}/`;
    const fields = `${shortName.padEnd(MEMBER.nameBytes)}${"0".padEnd(12)}0     0     644     `;
    return `${fields}${String(contents.length).padEnd(MEMBER.sizeBytes)}\`\n${contents}${contents.length % 2 ? "\n" : ""}`;
  });
  return fromByteString(ARCHIVE_MAGIC + texts.join(""));
}

/** Reads the archives of both GNU's and BSD's `ar`, without their indices. */
export function* membersOf(archive: Uint8Array): Generator<LinkInput> {
  for (let at = ARCHIVE_MAGIC.length; at + MEMBER.headerBytes <= archive.length; ) {
    const field = (start: number, length: number) => decodeText(archive.subarray(at + start, at + start + length));
    const size = Math.max(Number(field(MEMBER.sizeAt, MEMBER.sizeBytes)), 0);
    const written = field(0, MEMBER.nameBytes).trim();
    const longName = Number(/^#1\/(\d+)/.exec(written)?.[1] ?? 0);
    const name = longName ? field(MEMBER.headerBytes, longName).replaceAll("\0", "") : written;
    at += MEMBER.headerBytes;
    if (!/^(?:\/\/?|\/SYM64\/)$|^__\.SYMDEF/.test(name))
      yield { name: name.replace(/\/$/, ""), bytes: archive.subarray(at + longName, at + size) };
    at += size + (size % 2);
  }
}

/** What an object or an archive gives the linker; nothing if it is another kind of file. */
export function objectsIn(file: Uint8Array, name: string): LinkInput[] | undefined {
  const hasCode = ({ bytes }: LinkInput) => bytes.length > 0;
  const single = objectIn(file, name);
  if (single) return [{ name, bytes: single }].filter(hasCode);
  if (!startsWith(file, ARCHIVE_MAGIC)) return undefined;
  const members = [...membersOf(file)].map((member) => {
    const title = `${name}(${member.name})`;
    const bytes = objectIn(member.bytes, title);
    if (!bytes)
      throw new UserError(`${title} wasn't compiled by curun, which can't link it; build it with "curun make"`);
    return { name: title, bytes, onlyIfUsed: true };
  });
  return members.filter(hasCode);
}
