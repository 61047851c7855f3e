// The tabs of the side panel. An editor is made when it is first opened.
import { byId } from "../panel/dom.ts";
import type { Editor } from "./workbench.ts";

export class Tabs<Editors extends Record<string, Editor>> {
  private readonly made: Partial<Editors> = {};

  constructor(
    private readonly makers: { [Name in keyof Editors]: () => Editors[Name] },
    private current: keyof Editors & string,
    private readonly onSwitch: () => void,
  ) {
    for (const name of Object.keys(makers)) {
      byId(`tab-${name}`).addEventListener("click", () => this.open(name));
    }
  }

  open<Name extends keyof Editors & string>(name: Name): Editors[Name] {
    this.current = name;
    for (const other of Object.keys(this.makers)) {
      byId(`tab-${other}`).ariaPressed = String(other === name);
      byId(`pane-${other}`).hidden = other !== name;
    }
    this.onSwitch();
    this.show();
    return this.made[name] as Editors[Name];
  }

  show(): void {
    this.made[this.current] ??= this.makers[this.current]();
    this.made[this.current]?.show();
  }
}
