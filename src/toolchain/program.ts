// Object files and programs are WebAssembly modules that carry their device code, as IR, in a custom section.
import { decodeText, encodeText } from "../base/bytes.ts";
import { UserError } from "../base/errors.ts";
import type { Module } from "../ir/ir.ts";
import { parseModule } from "../ir/parse.ts";
import { printModule } from "../ir/print.ts";
import { ByteWriter, name, SECTION, unsigned } from "../wasm/encoding.ts";
import { ByteReader, customSection, sectionsOf } from "../wasm/reader.ts";
import { joinSections, withCustomSection } from "../wasm/sections.ts";

/** Of the IR's text, and of what the host's code expects of the runtime. */
const FORMAT_VERSION = 1;

/** The linker joins the sections of this name, so each file's record has its own header. */
const UNITS = "curun.units";
const LINKED = "curun.program";

function encodeUnit(id: string, module: Module): Uint8Array {
  const out = new ByteWriter();
  out.write([...unsigned(FORMAT_VERSION), ...name(id)]);
  out.sized(encodeText(printModule(module)));
  return out.bytes;
}

function decodeUnits(section: Uint8Array = new Uint8Array()): Map<string, Module> {
  const reader = new ByteReader(section);
  const units = new Map<string, Module>();
  while (!reader.done) {
    if (reader.unsigned() !== FORMAT_VERSION)
      throw new UserError("this file was built by a newer curun; build it again, or update curun");
    units.set(reader.name(), parseModule(decodeText(reader.sized())));
  }
  return units;
}

export const withUnit = (object: Uint8Array, id: string, module: Module): Uint8Array =>
  withCustomSection(object, UNITS, encodeUnit(id, module));

/** The device code of each file that went into a module. */
export const unitsOf = (wasm: Uint8Array): Map<string, Module> => decodeUnits(customSection(wasm, UNITS));

/** Keeps only what running needs: the line tables, and the linked device code in place of the files'. */
export function packProgram(wasm: Uint8Array, deviceCode: Module): Uint8Array {
  const kept = sectionsOf(wasm).filter(
    (section) => section.id !== SECTION.custom || section.name === ".debug_line" || section.name === "name",
  );
  return joinSections([...kept, { id: SECTION.custom, name: LINKED, contents: encodeUnit("", deviceCode) }]);
}

export function deviceCodeOf(program: Uint8Array): Module {
  const module = decodeUnits(customSection(program, LINKED)).get("");
  if (!module) throw new UserError("this is not a program that curun built");
  return module;
}
