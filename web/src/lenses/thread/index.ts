import type { Frame, Status } from "glasskey";
import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { emits } from "../../events.ts";
import { NARROW } from "../../styles.ts";
import { text } from "../../text/index.ts";
import { Mechanism } from "../mechanism.ts";
import { DEMOS, type Demo, scriptOf } from "./demos.ts";

const doings = (status: Status | undefined): string =>
  JSON.stringify(status?.tabs.map(({ id, activity }) => [id, activity.kind]));

@customElement("gk-thread")
export class ThreadLens extends Mechanism {
  static override styles = [
    ...Mechanism.styles,
    css`@media ${NARROW} { .controls { flex-wrap: nowrap; overflow-x: auto; white-space: nowrap; scrollbar-width: none; } }`,
  ];

  protected override readonly subject = "thread";

  protected override willUpdate(changed: PropertyValues<this>): void {
    // A client can come, or a wait time out, with no input.
    const haveClientsChanged = changed.has("status") && doings(changed.get("status")) !== doings(this.status);
    if (changed.has("sight") || haveClientsChanged) this.load();
  }

  protected override fetch(): Promise<Frame | undefined> {
    return this.ask("turns");
  }

  private renderDemo(demo: Demo): TemplateResult {
    const script = this.status && scriptOf(demo, this.status);
    return html`<button ?disabled=${!script} title=${script ?? text.thread.tooBusy} @click=${script ? emits("gk-run", script) : nothing}>${text.thread.demos[demo]}</button>`;
  }

  protected override render(): TemplateResult {
    return html`
      <div class="controls">${text.thread.tryIt} ${(Object.keys(DEMOS) as Demo[]).map((demo) => this.renderDemo(demo))}</div>
      <gk-picture .frame=${this.frame} start="end" .ask=${this.ask} .lit=${this.lit}></gk-picture>
    `;
  }
}
