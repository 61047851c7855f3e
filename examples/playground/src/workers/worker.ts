// Answers each job with its result or its refusal.
import { Library, LibraryError } from "../api/library.ts";
import type { Answer, Request } from "./errand.ts";
import { JOBS } from "./jobs.ts";

/** A module's memory never shrinks, and each build copies all of it. */
const MAX_KEPT_BYTES = 24 << 20;

let library: Library | undefined;

function answer({ module, name, job }: Request): Answer {
  if (!library || library.size > MAX_KEPT_BYTES) library = new Library(module);
  try {
    return { result: JOBS[name](library, job as never) };
  } catch (error) {
    if (error instanceof LibraryError) return { refusal: error.message };
    library = undefined;
    return { refusal: "The browser could not generate this level. Try a smaller one." };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  const found = answer(data);
  const image = (found.result as { image?: ArrayBuffer } | undefined)?.image;
  postMessage(found, { transfer: image ? [image] : [] });
});
