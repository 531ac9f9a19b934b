import { lazy } from "../../core/module.ts";

/** `node:sqlite` loads in the cell, on the first call. */
export const reader = lazy(() => import("./reader.ts"));
