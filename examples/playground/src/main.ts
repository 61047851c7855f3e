import { Library } from "./api/library.ts";
import { byId, showFailure } from "./panel/dom.ts";
import { Playground } from "./playground.ts";
import { storedLink } from "./work/journal.ts";

const FIRST_LINK = "#preset=quest&show=locks";

function showFault(): void {
  showFailure("Something went wrong. Your work is in the address, so reload the page.");
}

async function load(): Promise<Library | undefined> {
  try {
    const [response] = await Promise.all([
      fetch("everdelve.wasm"),
      // The canvas would draw its labels in another font rather than wait.
      document.fonts.load("600 11px Inter").catch(() => []),
    ]);
    return new Library(await WebAssembly.compile(await response.arrayBuffer()));
  } catch {
    byId("hint").textContent = "No map";
    showFailure(
      "The generator did not load. Check the connection and reload, or try a newer browser.",
    );
    return undefined;
  }
}

addEventListener("error", showFault);
addEventListener("unhandledrejection", showFault);

const library = await load();
if (library) new Playground(library).follow(location.hash || storedLink() || FIRST_LINK);
