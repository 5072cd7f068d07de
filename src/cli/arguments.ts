// The command line: curun's own options among nvcc's. No library reads nvcc's single-dash long flags.
import { isOneOf } from "../base/collections.ts";
import { UserError } from "../base/errors.ts";
import { type CompileOptions, DEFAULT_OPTIONS } from "../toolchain/clang-arguments.ts";

export const STAGES = ["llvm", "ir", "ptx"] as const;
export type Stage = (typeof STAGES)[number];

export interface Invocation {
  readonly sources: string[];
  programArguments: readonly string[];
  compile: Omit<CompileOptions, "directory">;
  gpu: boolean;
  quiet: boolean;
  emit?: Stage;
  information?: "help" | "version";
}

interface Flag {
  readonly names: readonly string[];
  readonly takesValue?: boolean;
  apply(invocation: Invocation, value: string): void;
}

const setting = (names: string[], change: Partial<Invocation>): Flag => ({
  names,
  apply: (invocation) => void Object.assign(invocation, change),
});

const compileFlag = (
  names: string[],
  change: (value: string, old: Invocation["compile"]) => Partial<CompileOptions>,
): Flag => ({
  names,
  takesValue: true,
  apply(invocation, value) {
    invocation.compile = { ...invocation.compile, ...change(value, invocation.compile) };
  },
});

const forPreprocessor = (short: string, long: string) =>
  compileFlag([short, long], (value, { preprocessor }) => ({ preprocessor: [...preprocessor, short, value] }));

/** These choose among things that curun does one way. */
const irrelevant = (names: string[], takesValue = false): Flag => ({ names, takesValue, apply() {} });

function choice<T extends string>(flag: string, choices: readonly T[], value: string): T {
  if (!isOneOf(choices, value)) throw new UserError(`${flag} takes ${choices.join(", ")}, not "${value}"`);
  return value;
}

const FLAGS: readonly Flag[] = [
  setting(["--gpu"], { gpu: true }),
  setting(["--quiet"], { quiet: true }),
  setting(["--help", "-h"], { information: "help" }),
  setting(["--version", "-V"], { information: "version" }),
  {
    names: ["--emit"],
    takesValue: true,
    apply: (invocation, value) => void Object.assign(invocation, { emit: choice("--emit", STAGES, value) }),
  },
  forPreprocessor("-I", "--include-path"),
  forPreprocessor("-D", "--define-macro"),
  forPreprocessor("-U", "--undefine-macro"),
  compileFlag(["-std", "--std"], (value) => ({
    standard: choice("-std", ["c++11", "c++14", "c++17", "c++20"], value),
  })),
  compileFlag(["-fmad", "--fmad"], (value) => ({
    fuseMultiplyAdd: choice("-fmad", ["true", "false"], value) === "true",
  })),
  { ...compileFlag(["-w", "--disable-warnings"], () => ({ warnings: false })), takesValue: false },
  irrelevant(
    [
      "-O",
      "--optimize",
      "-arch",
      "--gpu-architecture",
      "-gencode",
      "--generate-code",
      "-rdc",
      "--relocatable-device-code",
      "-l",
    ],
    true,
  ),
  irrelevant(["-g", "-G", "-lineinfo", "--extended-lambda", "--expt-extended-lambda", "--expt-relaxed-constexpr"]),
];

/** Finds a flag, and the value that is written in the same word: after `=`, or straight after a single letter. */
function lookUp(word: string): { flag: Flag; attached?: string } {
  const named = (name: string) => FLAGS.find(({ names }) => names.includes(name));
  const [name = word] = word.split("=");
  const [whole, letter] = [named(name), named(word.slice(0, 2))];
  if (whole && (name === word || whole.takesValue))
    return { flag: whole, attached: name === word ? undefined : word.slice(name.length + 1) };
  if (letter?.takesValue) return { flag: letter, attached: word.slice(2) };
  throw new UserError(`unknown option "${word}"; arguments for the program go after "--"`);
}

export function parseArguments(words: readonly string[]): Invocation {
  const invocation: Invocation = {
    sources: [],
    programArguments: [],
    compile: DEFAULT_OPTIONS,
    gpu: false,
    quiet: false,
  };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") {
      invocation.programArguments = rest.splice(0);
    } else if (word.startsWith("-")) {
      const { flag, attached } = lookUp(word);
      const value = flag.takesValue ? (attached ?? rest.shift()) : "";
      if (value === undefined) throw new UserError(`${word} needs a value`);
      flag.apply(invocation, value);
    } else {
      invocation.sources.push(word);
    }
  }
  return invocation;
}
