import type { Assist, Completion as Candidate } from "glasskey";
import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import { text } from "../text/index.ts";

/** The list shows this many at a time, and the arrows move it along. */
const VISIBLE = 6;

export type AskAssist = (line: string) => Promise<Assist | undefined>;

/** What all candidates start with. It stops at a backslash, so as not to cut an escape in two. */
function sharedStart(candidates: Candidate[]): string {
  let shared = "";
  for (const character of candidates[0]?.text ?? "") {
    if (character === "\\" || !candidates.every(({ text }) => text.startsWith(shared + character))) break;
    shared += character;
  }
  return shared;
}

/** The hint and the list of completions for the end of one line. */
export class Completion {
  private line = "";
  private assist: Assist | undefined;
  /** The engine's answer for `line`, while it is on its way. */
  private pending: Promise<void> | undefined;
  /** `closed` lets Tab move the focus; `onRequest` opens the list at the next Tab. */
  private mode: "closed" | "onRequest" | "open" = "closed";
  /** The candidate that the arrow keys have reached. */
  private active: number | undefined;

  constructor(
    private readonly host: ReactiveControllerHost & { assist: AskAssist | undefined },
    private readonly replaceLine: (line: string) => void,
  ) {}

  get hint(): string {
    const hint = this.pending ? "" : (this.assist?.hint ?? "");
    return hint && !this.line.endsWith(" ") ? ` ${hint}` : hint;
  }

  get isOpen(): boolean {
    return this.mode === "open" && this.candidates.length > 0;
  }

  get activeId(): string | undefined {
    return this.isOpen && this.active !== undefined ? `candidate-${this.active}` : undefined;
  }

  private get candidates(): Candidate[] {
    return this.assist?.completions ?? [];
  }

  /** Follows the input. Only a line that is being `typed` gets a list; a recalled or completed one gets just the hint. */
  follow(line: string, typed: boolean): void {
    this.line = line;
    this.active = undefined;
    const atNewWord = line.endsWith(" ");
    this.mode = typed && line.trim() ? (atNewWord ? "onRequest" : "open") : "closed";
    if (!line) this.assist = undefined;
    const pending = line
      ? this.host.assist?.(line).then((assist) => {
          if (this.pending !== pending) return;
          this.assist = assist;
          this.pending = undefined;
          this.host.requestUpdate();
        })
      : undefined;
    this.pending = pending;
    this.host.requestUpdate();
  }

  close(): void {
    this.mode = "closed";
    this.host.requestUpdate();
  }

  /** Whether it took the key. After a completion, or Escape, Tab is the browser's again. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    if (key === "Tab" && !shiftKey && this.mode !== "closed" && (this.pending || this.candidates.length > 0)) {
      const { line } = this;
      if (this.pending) this.pending.then(() => this.line === line && this.complete());
      else this.complete();
      return true;
    }
    // The list on screen may be for an earlier word.
    if (!this.isOpen || this.pending) return false;
    if (key === "Escape") this.close();
    else if (key === "ArrowDown") this.move(this.active === undefined ? 0 : this.active + 1);
    else if (key === "ArrowUp") this.move((this.active ?? 0) - 1);
    else if (key === "Enter" && this.active !== undefined) this.accept(this.active);
    else return false;
    return true;
  }

  /** Never chooses among several unseen: it types what they share or, failing that, marks the first in the list. */
  private complete(): void {
    const { candidates, assist } = this;
    if (!assist || candidates.length === 0) this.close();
    else if (this.active !== undefined || candidates.length === 1) this.accept(this.active ?? 0);
    else {
      const shared = assist.moreCompletions ? "" : sharedStart(candidates);
      const extended = this.line.slice(0, assist.replaceFrom) + shared;
      if (extended.length > this.line.length) this.replaceLine(extended);
      else this.move(0);
      this.mode = "open";
    }
  }

  private move(to: number): void {
    this.active = (to + this.candidates.length) % this.candidates.length;
    this.host.requestUpdate();
  }

  private accept(index: number): void {
    const candidate = this.candidates[index];
    if (candidate && this.assist && !this.pending)
      this.replaceLine(`${this.line.slice(0, this.assist.replaceFrom)}${candidate.text} `);
  }

  render(): TemplateResult | typeof nothing {
    if (!this.isOpen) return nothing;
    const { candidates } = this;
    const first = Math.max(0, (this.active ?? 0) + 1 - VISIBLE);
    const hasMore = first + VISIBLE < candidates.length || Boolean(this.assist?.moreCompletions);
    const option = (candidate: Candidate, index: number): TemplateResult => html`
      <li id="candidate-${index}" role="option" aria-selected=${index === this.active} aria-posinset=${index + 1} aria-setsize=${candidates.length} @click=${() => this.accept(index)}>
        <code>${candidate.text}</code> <span>${candidate.detail}</span>
      </li>
    `;
    // A press on the list must not take the focus from the input, which would close it.
    return html`
      <div class="menu" @mousedown=${(event: Event) => event.preventDefault()}>
        <ul id="candidates" role="listbox" aria-label=${text.console.completions}>
          ${candidates.map(option).slice(first, first + VISIBLE)}
        </ul>
        <p class="keys">${text.console.completionKeys(hasMore)}</p>
      </div>
    `;
  }
}
