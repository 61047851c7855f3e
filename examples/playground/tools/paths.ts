import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PLAYGROUND: string = fileURLToPath(new URL("..", import.meta.url));
export const PROJECT: string = resolve(PLAYGROUND, "../..");
/** The finished site: any static file server can host it. */
export const SITE: string = resolve(PLAYGROUND, "dist");
export const MODULE: string = resolve(SITE, "everdelve.wasm");
/** The module with every function of the header, for the golden cases. */
export const WHOLE_MODULE: string = resolve(PLAYGROUND, "node_modules/.everdelve.wasm");
