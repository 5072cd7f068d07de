// A thread of the CPU device.
import { parentPort, workerData } from "node:worker_threads";
import { serve } from "../device/cpu/worker.ts";
import { exitOnInternalError } from "./internal-error.ts";

process.on("uncaughtException", exitOnInternalError);
parentPort?.on("message", serve(workerData));
