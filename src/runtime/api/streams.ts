import { type Api, demand } from "../api-error.ts";
import { Handles } from "../handles.ts";
import type { Runtime } from "../runtime.ts";
import { STREAM_NON_BLOCKING } from "../streams.ts";

interface Event {
  readonly isTimed: boolean;
  recorded?: { readonly ticket: number; readonly time: () => number };
}

const [LEAST_PRIORITY, GREATEST_PRIORITY] = [0, -5];
const [DISABLE_TIMING, ALL_EVENT_FLAGS] = [2, 7];

export function streamApi(runtime: Runtime): Api {
  const { streams, device } = runtime;
  const events = new Handles<Event>("event");
  runtime.onReset.push(() => events.clear());

  function createStream(result: number, flags = 0, priority = 0): void {
    demand(flags <= STREAM_NON_BLOCKING, "the flags are not a stream's");
    const clamped = Math.max(GREATEST_PRIORITY, Math.min(LEAST_PRIORITY, priority | 0));
    runtime.answer(result, streams.created.add({ flags, priority: clamped, ticket: 0 }));
  }

  function createEvent(result: number, flags = 0): void {
    demand(flags <= ALL_EVENT_FLAGS, "the flags are not an event's");
    runtime.answer(result, events.add({ isTimed: !(flags & DISABLE_TIMING) }));
  }

  function timing(handle: number): NonNullable<Event["recorded"]> {
    const { isTimed, recorded } = events.get(handle);
    demand(isTimed, "an event was created with cudaEventDisableTiming", "cudaErrorInvalidResourceHandle");
    demand(recorded, "an event was never recorded with cudaEventRecord", "cudaErrorInvalidResourceHandle");
    return recorded;
  }

  const ticketOf = (event: number) => events.get(event).recorded?.ticket ?? 0;

  return {
    cudaStreamCreate: createStream,
    cudaStreamCreateWithFlags: createStream,
    cudaStreamCreateWithPriority: createStream,
    cudaStreamGetFlags: (stream, result) => runtime.answer(result, streams.get(stream).flags),
    cudaStreamGetPriority: (stream, result) => runtime.answer(result, streams.get(stream).priority),
    cudaDeviceGetStreamPriorityRange(least, greatest) {
      if (least) runtime.answer(least, LEAST_PRIORITY);
      if (greatest) runtime.answer(greatest, GREATEST_PRIORITY);
    },
    cudaStreamDestroy: (stream) => void streams.created.remove(stream),
    cudaStreamQuery: (stream) => runtime.status(streams.get(stream).ticket),
    cudaStreamSynchronize: (stream) => runtime.synchronize(streams.get(stream).ticket),
    cudaStreamWaitEvent(handle, event) {
      const stream = streams.get(handle);
      stream.ticket = Math.max(stream.ticket, ticketOf(event));
    },

    cudaEventCreate: createEvent,
    cudaEventCreateWithFlags: createEvent,
    cudaEventDestroy: (event) => void events.remove(event),
    cudaEventRecord(handle, stream) {
      const event = events.get(handle);
      streams.submit(stream, () => {
        const time = device.timestamp();
        event.recorded = { ticket: device.ticket, time };
      });
    },
    cudaEventQuery: (event) => runtime.status(ticketOf(event)),
    cudaEventSynchronize: (event) => runtime.synchronize(ticketOf(event)),
    cudaEventElapsedTime(result, startEvent, endEvent) {
      const [start, end] = [timing(startEvent), timing(endEvent)];
      if (!device.isDone(Math.max(start.ticket, end.ticket))) return "cudaErrorNotReady";
      runtime.memory.view.setFloat32(runtime.output(result), end.time() - start.time(), true);
      return "cudaSuccess";
    },
  };
}
