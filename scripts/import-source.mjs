import { build } from "esbuild";

/** Imports one of the project's TypeScript modules, which Node 20 can't do itself. */
export async function importSource(path) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
