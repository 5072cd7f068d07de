// A context for the threads that a program starts.
import { workerData } from "node:worker_threads";
import { STACK_TRACE_FRAMES } from "../host/stack-traces.ts";
import { runThreads } from "../host/thread.ts";

Error.stackTraceLimit = STACK_TRACE_FRAMES;
runThreads(workerData);
