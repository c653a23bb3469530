import { html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import "../console/console.ts";
import type { Console } from "../console/console.ts";
import { openWorker } from "../engine/channel.ts";
import { emits } from "../events.ts";
import "../fill/dialog.ts";
import { renderLens } from "../lenses/index.ts";
import "../lenses/tabs.ts";
import "../picture/picture.ts";
import { baseStyles } from "../styles.ts";
import { text } from "../text/index.ts";
import { appStyles } from "./app-styles.ts";
import "./key-list.ts";
import "./limits-switch.ts";
import "./clock.ts";
import { Session } from "./session.ts";
import { Store, type View } from "./store.ts";
import "./theme-toggle.ts";

/** The whole page: it shows the session's state and passes on what its parts ask for. */
@customElement("gk-app")
export class App extends LitElement {
  static override styles = [baseStyles, appStyles];

  /** The `Label.id` of the member being pointed at. */
  @state() private lit: number | undefined;
  @query("gk-console") private console!: Console;

  private readonly store = new Store(() => this.requestUpdate());
  private readonly session = new Session(openWorker, this.store);

  constructor() {
    super();
    const { session } = this;
    this.addEventListener("gk-submit", ({ detail }) => this.submit(detail));
    this.addEventListener("gk-run", ({ detail }) => session.run(detail));
    this.addEventListener("gk-cancel", () => session.cancel());
    this.addEventListener("gk-add-client", () => session.choose());
    this.addEventListener("gk-choose-client", ({ detail }) => session.choose(detail));
    this.addEventListener("gk-close-client", ({ detail }) => session.run(`.close ${detail}`));
    this.addEventListener("gk-toggle-limits", () => session.toggleLimits());
    this.addEventListener("gk-stop", () => session.stop());
    this.addEventListener("gk-travel", ({ detail }) => session.travel(detail));
    this.addEventListener("gk-travel-by", ({ detail }) => session.travelBy(detail));
    this.addEventListener("gk-decide", ({ detail }) => this.decide(detail));
    this.addEventListener("gk-show-entry", ({ detail }) => session.showEntry(detail));
    this.addEventListener("gk-show-origin", () => session.showOrigin());
    this.addEventListener("gk-show-key", ({ detail }) => session.showKey(detail));
    this.addEventListener("gk-show-lens", ({ detail }) => session.showLens(detail));
    this.addEventListener("gk-unfold", ({ detail }) => session.unfold(detail.entry, detail.times));
    this.addEventListener("gk-point", ({ detail }) => {
      this.lit = detail ?? undefined;
    });
    session.open();
  }

  private async submit(script: string, where?: "here" | "atEnd"): Promise<void> {
    const refusal = await this.session.run(script, where);
    if (refusal) this.console.giveBack(script, refusal.line);
  }

  private decide(where: "here" | "atEnd" | undefined): void {
    const script = this.store.state.proposed ?? "";
    this.session.withdraw();
    if (where) this.submit(script, where);
    else this.console.giveBack(script, undefined);
  }

  protected override render(): TemplateResult {
    const { items, status, view, suggestions, busy, running, failure, lens, sight, working, proposed } =
      this.store.state;
    const past = status && status.timeline.position < status.timeline.length ? status.timeline : undefined;
    const db = status?.prompt.db ?? 0;
    return html`
      <header>
        <h1>${text.name}</h1>
        <p class="tagline">${text.tagline}</p>
        <gk-limits-switch .limits=${status?.limits ?? "default"}></gk-limits-switch>
        <gk-clock .clock=${status?.clock} .isInPast=${past !== undefined}></gk-clock>
        <gk-theme-toggle></gk-theme-toggle>
      </header>
      <main>
        <gk-console
          .items=${items}
          .status=${status}
          .busy=${busy}
          .running=${running}
          .suggestions=${suggestions}
          .shown=${lens === "key" ? view?.id : (sight.frames.find(({ subject }) => subject === lens) ?? sight.frames[0])?.id}
          .lit=${this.lit}
          .assist=${this.session.assist}
          .working=${working}
          .proposed=${proposed}
        ></gk-console>
        <div class="stage">
          <div class="bar"><gk-lens-tabs .current=${lens}></gk-lens-tabs>${past && html`<p class="past">${text.timeline.asOf(past.position)}</p>`}<gk-fill .ask=${this.session.ask}></gk-fill></div>
          <gk-key-list ?hidden=${lens !== "key"} .keys=${status?.keys} .db=${db} .current=${view?.frame.db === db ? view.frame.key.id : undefined}></gk-key-list>
          ${failure !== undefined ? this.renderFailure(failure) : lens === "key" ? this.renderPicture(view) : renderLens(lens, status, sight, this.session.ask, this.lit)}
        </div>
      </main>
    `;
  }

  private renderPicture(view: View | undefined): TemplateResult {
    if (!view && this.store.state.busy) return html`<div class="card">${text.engine.starting}</div>`;
    return html`
      <gk-picture .ask=${this.session.ask} .frame=${view?.frame} .start=${view?.start ?? "end"} .now=${view?.past ? undefined : this.store.state.status?.clock.nowMs} .lit=${this.lit}>
        ${view && (view.origin || view.past) ? this.renderHistory(view) : nothing}
      </gk-picture>
    `;
  }

  private renderHistory({ origin, past, frame, id }: View): TemplateResult {
    const isListed = this.store.state.status?.keys.listed.some(({ key }) => key.id === frame.key.id);
    const showNow = html`<button class="link" @click=${emits("gk-show-key", frame.key.id)}>${text.history.showNow}</button>`;
    if (past || !origin) return html`<p slot="history">${text.history.past} ${isListed ? showNow : nothing}</p>`;
    const watch = emits("gk-show-origin", undefined);
    return html`
      <p slot="history">
        <span class="origin">${text.history.origin(origin.conversion.from, origin.frame === id ? undefined : html`<code>${origin.command}</code>`)}</span>
        ${origin.watchable ? html`<button class="link" @click=${watch}>${text.history.watch}</button>` : nothing}
      </p>
    `;
  }

  private renderFailure(reason: string): TemplateResult {
    return html`
      <div class="card" role="alert">
        <h2>${text.engine.cannotStart}</h2>
        <p>${text.engine.needs}</p>
        <code>${reason}</code>
      </div>
    `;
  }
}
