import { demand } from "./api-error.ts";

/** Below this are the default streams' handles. No two objects ever get the same number. */
let lastHandle = 15;

/** Objects that the program holds by number. */
export class Handles<T> {
  private readonly objects = new Map<number, T>();

  constructor(private readonly what: string) {}

  add(object: T): number {
    this.objects.set(++lastHandle, object);
    return lastHandle;
  }

  get(handle: number): T {
    const object = this.objects.get(handle);
    demand(object, () => `the ${this.what} was never created, or has been destroyed`, "cudaErrorInvalidResourceHandle");
    return object;
  }

  remove(handle: number): T {
    const object = this.get(handle);
    this.objects.delete(handle);
    return object;
  }

  clear(): void {
    this.objects.clear();
  }
}
