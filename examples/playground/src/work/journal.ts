// Keeps the work in the address, the browser's history and its storage. Undo is a step back in
// that history, so the browser's own Back button does the same.
const STORED = "everdelve-playground";
/** Browsers refuse a page that rewrites its address much more often than this. */
const WRITE_MS = 120;

export function storedLink(): string | undefined {
  try {
    return localStorage.getItem(STORED) ?? undefined;
  } catch {
    // Storage is turned off.
    return undefined;
  }
}

export class Journal {
  private step: number = history.state?.step ?? 0;
  private lastStep = this.step;
  /** What is being edited. Its further edits join the same step. */
  private subject: string | undefined;
  private timer: number | undefined;
  /** Only edits are stored, so that looking at someone's link costs no work. */
  private isEdited = false;

  /** `link` gives the present work, and `follow` shows other work. */
  constructor(
    private readonly link: () => string,
    follow: (hash: string) => void,
  ) {
    addEventListener("popstate", ({ state }) => {
      this.step = state?.step ?? this.step + 1;
      this.lastStep = state ? Math.max(this.lastStep, this.step) : this.step;
      this.subject = undefined;
      this.isEdited &&= Boolean(state);
      follow(location.hash);
    });
    addEventListener("pagehide", () => this.write());
  }

  get canUndo(): boolean {
    return this.step > 0;
  }

  get canRedo(): boolean {
    return this.step < this.lastStep;
  }

  /** Call this before an edit. It says whether the edit begins a step. */
  begin(subject?: string): boolean {
    const isNew = subject === undefined || subject !== this.subject;
    if (isNew) {
      if (this.timer !== undefined) this.write();
      this.lastStep = ++this.step;
      history.pushState({ step: this.step }, "");
    }
    this.subject = subject;
    this.isEdited = true;
    return isNew;
  }

  /** Takes a step back (-1) or forward (1). */
  go(steps: 1 | -1): void {
    if (!(steps < 0 ? this.canUndo : this.canRedo)) return;
    this.write();
    history.go(steps);
  }

  writeSoon(): void {
    this.timer ??= window.setTimeout(() => this.write(), WRITE_MS);
  }

  write(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const link = this.link();
    history.replaceState({ step: this.step }, "", link);
    try {
      if (this.isEdited) localStorage.setItem(STORED, link);
    } catch {
      // Storage is full or turned off, and the address still has the work.
    }
  }
}
