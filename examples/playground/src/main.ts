import { Library } from "./api/library.ts";
import { byId, element } from "./panel/dom.ts";
import { Playground } from "./playground.ts";

function showFailure(cause: unknown): void {
  byId("notice").replaceChildren(element("p", {}, `Something went wrong. ${cause}`));
}

addEventListener("error", ({ message }) => showFailure(message));
addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));

const [module] = await Promise.all([
  WebAssembly.compileStreaming(fetch("everdelve.wasm")),
  // The canvas would draw its labels in another font rather than wait.
  document.fonts.load("600 11px Inter"),
]);
new Playground(module, await Library.load(module)).follow(location.hash);
