// The whole config as text, with each problem on its line.
import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId, onClick } from "../panel/dom.ts";
import { namesIn, SOURCE } from "../work/draft.ts";
import { isWithin, statementsOf } from "../work/toml.ts";
import type { Editor, Workbench } from "./workbench.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.atom], color: "var(--torch)" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--deep)" },
    ".cm-scroller": { font: "var(--code-size) / 1.5 var(--mono)" },
    ".cm-gutters": { background: "var(--panel)" },
  },
  { dark: true },
);

/** Where in the text a key stands, or the row of its list that the message names. */
function offsetOf(text: string, key: string, message: string): number {
  const from = statementsOf(text)?.find((it) => isWithin(it.key, key))?.from ?? 0;
  return Math.max(text.indexOf(`name = "${namesIn(message)[0]}"`, from), from);
}

export class TextView implements Editor {
  private readonly view: EditorView;
  private isShowing = false;

  constructor(private readonly bench: Workbench) {
    // In a shadow root the editor adopts its styles, which the page's security policy allows.
    const root = byId("text").attachShadow({ mode: "open" });
    const onEdit = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged || this.isShowing) return;
      // The editor takes no change of ours until this one is over.
      queueMicrotask(() => bench.apply(bench.draft.withText(state.doc.toString()), SOURCE));
    });
    onClick("spell-out", () => bench.apply(bench.draft.withText(bench.draft.wholeText())));
    this.view = new EditorView({
      root,
      parent: root,
      extensions: [
        lineNumbers(),
        lintGutter(),
        keymap.of(defaultKeymap),
        StreamLanguage.define(toml),
        syntaxHighlighting(COLOURS),
        EditorView.contentAttributes.of({ "aria-label": "The config as TOML" }),
        THEME,
        onEdit,
      ],
    });
  }

  show(): void {
    const { view, bench } = this;
    const text = bench.draft.toml.replace(/\r\n?/g, "\n");
    this.isShowing = true;
    if (text !== view.state.doc.toString()) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
    this.isShowing = false;
    const { doc } = view.state;
    const diagnostics = [...bench.problems]
      .filter(([key]) => key !== "seed")
      .map(([key, message]): Diagnostic => {
        const number = Number(/^line (\d+)/.exec(message)?.[1] ?? 0);
        const { from, to } = number
          ? doc.line(Math.min(number, doc.lines))
          : doc.lineAt(offsetOf(text, key, message));
        return { from, to, message, severity: "error" };
      });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }
}
