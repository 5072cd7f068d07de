import type { ErrorName } from "../cuda/error-codes.ts";
import { demand } from "./api-error.ts";

/** Below this are the default streams' handles. No two objects ever get the same number. */
let lastHandle = 15;

/** Objects that the program holds by number. */
export class Handles<T extends object> {
  private readonly objects = new Map<number, T>();
  private readonly handles = new WeakMap<T, number>();

  constructor(
    private readonly what: string,
    private readonly error: ErrorName = "cudaErrorInvalidResourceHandle",
  ) {}

  get values(): T[] {
    return [...this.objects.values()];
  }

  /** An object that is here already keeps its handle. */
  add(object: T): number {
    const handle = this.handles.get(object) ?? ++lastHandle;
    this.objects.set(handle, object);
    this.handles.set(object, handle);
    return handle;
  }

  get(handle: number): T {
    const object = this.objects.get(handle);
    demand(object, () => `the ${this.what} was never created, or has been destroyed`, this.error);
    return object;
  }

  remove(handle: number): T {
    const object = this.get(handle);
    this.objects.delete(handle);
    return object;
  }

  forget(object: T): void {
    this.objects.delete(this.handles.get(object) ?? 0);
  }

  clear(): void {
    this.objects.clear();
  }
}
