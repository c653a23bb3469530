import type { Frame } from "glasskey";
import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { type KeyedScene, scenesOf } from "./scenes.ts";

export { conversionStep } from "./scenes.ts";
export { conversionSummary } from "./text/conversions.ts";

/** The picture of one key, with the player that steps through what a command did to it. */
@customElement("gk-picture")
export class Picture extends LitElement {
  static override styles = css`
    :host { display: grid; grid-template-rows: minmax(0, 1fr) auto; gap: 12px; height: 100%; }
    figure, section { margin: 0; padding: 16px; border: 1px solid var(--gk-border); background: var(--gk-card); }
  `;

  @property({ attribute: false }) frame: Frame | undefined;
  /** Where a new frame begins: paused at a step, playing, or at its last step. */
  @property({ attribute: false }) start: number | "play" | "end" = "play";
  /** The `Label.id` to light wherever it appears. */
  @property({ attribute: false }) lit: number | undefined;

  @state() private position = 0;
  private scenes: KeyedScene[] = [];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("frame")) return;
    this.scenes = this.frame ? scenesOf(this.frame) : [];
    this.go(typeof this.start === "number" ? this.start : this.scenes.length);
  }

  private go(position: number): void {
    this.position = Math.max(0, Math.min(position, this.scenes.length - 1));
  }

  protected override render(): TemplateResult {
    return html`
      <figure aria-label=${this.frame?.key.text ?? "No key"}>
        ${this.frame?.key.text} ${this.scenes[this.position]?.form?.encoding}
        <slot name="history"></slot>
      </figure>
      <section>
        <button aria-label="Previous step" @click=${() => this.go(this.position - 1)}>Back</button>
        <button aria-label="Next step" @click=${() => this.go(this.position + 1)}>Next</button>
        step ${this.position} of ${this.frame?.steps.length ?? 0}
      </section>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "gk-picture": Picture;
  }
  interface HTMLElementEventMap {
    "gk-point": CustomEvent<number | undefined>;
  }
}
