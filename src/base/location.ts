/** A place in the user's source. The column is 0 where it isn't known. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export function formatLocation({ file, line, column }: Location): string {
  return column > 0 ? `${file}:${line}:${column}` : `${file}:${line}`;
}

/** The folder under which the toolchain sees curun's own files. Nothing in it is the user's. */
export const PRIVATE_ROOT = "/.curun";

export const isUserFile = (path: string): boolean => !path.startsWith(`${PRIVATE_ROOT}/`);
