// To nvcc, a function has the qualifiers of all its declarations. To Clang, other qualifiers make another function.
import { insertAt, replace } from "../edits.ts";
import type { Repair, Site } from "./site.ts";

const addQualifiers = ({ file, at }: Site, has: string, wanted: string) =>
  has === wanted ? [] : [file.addSpecifier(wanted, at)];

export const EXECUTION_SPACE_REPAIRS: readonly Repair[] = [
  {
    pattern: /^((?:__\w+__ ?)+) function '.*' cannot overload ((?:__\w+__ ?)+) function/,
    mend({ captured: [later = "", earlier = ""], related, ...site }) {
      const both = [later, earlier];
      if (!related || (both.includes("__global__") && !both.includes("__host__"))) return undefined;
      const wanted = both.includes("__global__") ? "__global__" : "__host__ __device__";
      return {
        edits: addQualifiers(site, later, wanted),
        relatedEdits: addQualifiers(related, earlier, wanted),
        refused:
          later === "__host__" && wanted === "__global__"
            ? "a kernel declared again without `__global__`; add it"
            : undefined,
      };
    },
  },
  {
    pattern: /new declaration is __host__ function, old declaration is __device__ function/,
    mend: ({ file, at, related }) => related && { edits: [file.addSpecifier("__device__", at)] },
  },
  {
    // The member may be declared for the other side. If it then is for both, the next round mends its declaration.
    pattern: /^out-of-line definition of '.*' does not match any declaration/,
    mend({ file, at }) {
      const missing = ["__device__", "__host__"].find((qualifier) => file.specifier(qualifier, at) < 0);
      return missing ? { edits: [file.addSpecifier(missing, at)] } : undefined;
    },
  },
  {
    // nvcc only objects if a kernel calls the function, and so does Clang if it is inline.
    pattern: /^reference to __host__ (?:function|variable) '.*' in __host__ __device__ function/,
    mend({ file, at }) {
      const qualifier = file.find(["__host__"], at, -1);
      if (qualifier < 0 || file.token(qualifier).directive !== undefined) return undefined;
      if (file.specifier("inline", qualifier) >= 0) return undefined;
      return { edits: [insertAt(file.token(qualifier).start, "inline ")] };
    },
  },
  {
    // Before compute capability 6.0 programs had to bring their own.
    pattern: /^redefinition of 'atomicAdd'/,
    mend({ file, at, related }) {
      if (related || file.text(at) !== "atomicAdd" || file.text(at + 2) !== "double") return undefined;
      return {
        edits: [replace(file.token(at), "__own_add")],
        refused: "this `atomicAdd`, since `double` now has its own; remove it",
      };
    },
  },
];
