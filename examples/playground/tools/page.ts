// Bundles the page into the site.
import { build } from "esbuild";
import { PLAYGROUND, SITE } from "./paths.ts";

await build({
  absWorkingDir: PLAYGROUND,
  entryPoints: ["main.ts", "workers/worker.ts", "style.css", "index.html", "icon.svg"].map(
    (name) => `src/${name}`,
  ),
  entryNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  outdir: SITE,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  sourcemap: true,
});
