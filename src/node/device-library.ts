import { readFileSync } from "node:fs";
import type { Library } from "../ir/link.ts";
import { inDist } from "./installation.ts";

export const readDeviceLibrary = (): Library => JSON.parse(readFileSync(inDist("lib/device.json"), "utf8"));
