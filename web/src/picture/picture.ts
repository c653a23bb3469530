import type { Frame, Scene } from "glasskey";
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Ask } from "../engine/messages.ts";
import { draw } from "./drawing/draw.ts";
import type { Drawing } from "./drawing/shapes.ts";
import { drawingStyles } from "./drawing/styles.ts";
import { fly, follow, slide } from "./motion.ts";
import { Playback, type Start } from "./playback.ts";
import { drawPlayer, playerStyles } from "./player.ts";
import { dataAt, focusNeighbour } from "./pointing.ts";
import { keyScene, scenesOf } from "./scenes.ts";
import { pictureStyles } from "./styles.ts";
import { captionAt } from "./text/captions.ts";
import { shown } from "./text/rich.ts";
import { words } from "./text/words.ts";
import { askTopics, TOPICS } from "./topics/index.ts";
import { drawGauges, gaugesOf } from "./views/gauges.ts";
import { type Moment, momentAt, type Panel, type Reel, type Viewing } from "./views/moment.ts";
import { panelsOf, zoomOf } from "./views/panels.ts";
import { encodingOf, summaryOf } from "./views/summary.ts";
import { drawWorking, workingAt } from "./views/working.ts";

export { conversionStep } from "./scenes.ts";
export { conversionSummary } from "./text/conversions.ts";

/** Room around a drawing for the outer half of its borders. */
const BLEED = 2;

/** Tells the styles how far a drawing has scrolled, for `Piece.ownerEdge`. */
function noteScroll({ target }: Event): void {
  if (target instanceof HTMLElement) target.style.setProperty("--scrolled", String(target.scrollLeft));
}

/**
 * The picture of one key, with the player that steps through what a command did to it.
 * It fires `gk-point` with a `Label.id` when the reader points at a member, and with none when they stop.
 */
@customElement("gk-picture")
export class Picture extends LitElement {
  static override styles = [
    pictureStyles,
    playerStyles,
    drawingStyles,
    ...TOPICS.flatMap(({ styles }) => styles ?? []),
  ];

  @property({ attribute: false }) frame: Frame | undefined;
  @property({ attribute: false }) start: Start = "play";
  /** How the subject stands now, which takes the place of the frame's last scene without restarting anything. */
  @property({ attribute: false }) live: Scene | undefined;
  /** Reads from the engine. */
  @property({ attribute: false }) ask: Ask | undefined;
  /** The `Label.id` to light wherever it appears. */
  @property({ attribute: false }) lit: number | undefined;

  /** The reader's choice, which holds for every rank query that follows. */
  @state() private isTextbook = false;
  @state() private opened: Viewing["opened"] = new Set();
  @state() private width = 0;
  @state() private height = 0;
  @state() private pointed: number | undefined;

  @query(".stage") private stage!: HTMLElement;

  private readonly playback = new Playback(this);
  private readonly resizes = new ResizeObserver(() => this.measure());
  private readonly panelTops = new Map<string, number>();
  private reel: Reel | undefined;
  private moment: Moment | undefined;
  private panels: Panel[] = [];
  private zoom = 1;
  /** The moment that the stage was last scrolled to. */
  private followed: Moment | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  private measure(): void {
    this.width = this.stage?.querySelector(".sky")?.clientWidth ?? 0;
    // Not the stage's own height, which a long caption can change from one step to the next.
    this.height = this.clientHeight;
  }

  protected override firstUpdated(): void {
    this.resizes.observe(this.stage);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("frame") && this.opened !== "all") this.opened = new Set();
    if (changed.has("frame") || changed.has("start")) this.load(this.isTextbook, this.start);
    const { reel, moment, width, height, opened } = this;
    const { position } = this.playback;
    const isResized = moment?.width !== width || moment.height !== height;
    const isSame = !isResized && moment.reel === reel && moment.position === position && moment.opened === opened;
    const live = position === this.playback.last ? this.live : undefined;
    if (isSame && !(live && changed.has("live"))) return;
    if (isResized) this.playback.glideMs = 0;
    this.moment = reel && momentAt(reel, position, { width, height, opened });
    if (this.moment && live) this.moment.scene = keyScene(live);
    if (isSame) this.followed = this.moment;
    this.zoom = this.moment ? zoomOf(this.moment.reel, this.moment) : 1;
    const room = Math.floor(width / this.zoom) - 2 * BLEED;
    this.panels = this.moment && room > 0 ? panelsOf({ ...this.moment, width: room }) : [];
  }

  private load(isTextbook: boolean, start: Start): void {
    const frame = (isTextbook && this.frame?.textbook) || this.frame;
    this.isTextbook = isTextbook;
    this.reel = frame && { frame, scenes: scenesOf(frame) };
    this.playback.load(frame, start);
    // The member under the pointer is about to be replaced, and a removed element sends no event.
    this.point(null);
  }

  protected override updated(): void {
    const { stage, panels, moment, followed } = this;
    if (moment === followed) return;
    this.followed = moment;
    const ms = this.playback.glideMs;
    if (moment?.reel !== followed?.reel) stage.scrollTop = 0;
    slide(stage, panels, this.panelTops, ms);
    // A record that was just clicked open stays under the pointer.
    const isSameStep = moment?.reel === followed?.reel && moment?.position === followed?.position;
    const isRecordToggled = isSameStep && moment?.opened !== followed?.opened && moment?.opened !== "all";
    if (!isRecordToggled) follow(stage, panels, moment?.step, this.zoom, ms > 200 ? "smooth" : "instant");
    const isNextStep = moment?.reel === followed?.reel && moment?.position === (followed?.position ?? 0) + 1;
    if (isNextStep && ms > 0 && moment?.step?.event.kind === "elementCopied") {
      fly(stage, panels, this.zoom, moment.step.event.element, 1.4 * ms);
    }
  }

  private point(target: EventTarget | null): void {
    const label = dataAt(target, "label");
    const id = label === undefined ? undefined : Number(label);
    if (id === this.pointed) return;
    this.pointed = id;
    this.dispatchEvent(new CustomEvent("gk-point", { detail: id, bubbles: true, composed: true }));
  }

  private toggleRecord(target: EventTarget | null): void {
    const record = dataAt(target, "opens");
    if (record === undefined) return;
    const all = this.panels.flatMap(({ drawing }) => drawing.pieces.flatMap((piece) => piece.opens ?? []));
    const opened = new Set(this.opened === "all" ? all : this.opened);
    if (!opened.delete(record)) opened.add(record);
    this.opened = opened;
  }

  private onKeyDown(event: KeyboardEvent): void {
    const { target, key } = event;
    const hasOwnKeys = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (hasOwnKeys || !(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
    const { position, last } = this.playback;
    const to = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: last }[key];
    if (to !== undefined && last > 0) this.playback.seek(to);
    else if (key === "Enter" && dataAt(target, "opens")) this.toggleRecord(target);
    else if ((key !== "ArrowDown" && key !== "ArrowUp") || !focusNeighbour(target, key === "ArrowDown" ? 1 : -1))
      return;
    event.preventDefault();
  }

  protected override render(): TemplateResult {
    const { moment } = this;
    const frame = moment?.reel.frame;
    const caption = moment ? captionAt(moment.reel.frame, moment.position, moment.scene) : [];
    const sum = frame && workingAt(frame, this.playback.position);
    const working = (moment && askTopics((topic) => topic.working?.(moment))) ?? (sum && drawWorking(sum));
    const name = frame && (askTopics((topic) => topic.title?.(frame)) ?? words.figure.name(shown(frame.key)));
    return html`<div
      class="cards"
      style=${styleMap({ "--glide": `${this.playback.glideMs}ms` })}
      @keydown=${this.onKeyDown}
      @pointerover=${(event: Event) => this.point(event.target)}
      @pointerleave=${() => this.point(null)}
      @focusin=${(event: Event) => this.point(event.target)}
      @focusout=${(event: FocusEvent) => this.point(event.relatedTarget)}
    >
      <figure class="card" aria-label=${name ?? words.figure.noKey}>
        <figcaption>${moment && this.renderTitle(moment)}<slot name="history"></slot></figcaption>
        <div class="stage" @click=${(event: Event) => this.toggleRecord(event.target)}>
          <div class="sky"></div>
          ${moment ? this.renderPanels(moment) : html`<p class="nothing">${words.figure.noKey}</p>`}
        </div>
        ${working && html`<div class="working">${working}</div>`}
      </figure>
      ${drawPlayer(this.playback, caption, this.lit ?? this.pointed)}
    </div>`;
  }

  private renderTitle(moment: Moment): TemplateResult {
    const { form } = moment.scene;
    const title = askTopics((topic) => topic.title?.(moment.reel.frame));
    if (title)
      return html`<div class="title"><b>${title}</b><span class="facts">${summaryOf(moment).join(" · ")}</span></div>`;
    const name = shown(moment.reel.frame.key);
    const facts = form ? [words.type(form.kind), ...summaryOf(moment)] : [words.figure.absent];
    const walk = (isTextbook: boolean, label: string): TemplateResult =>
      html`<button aria-pressed=${isTextbook === this.isTextbook} @click=${() => this.load(isTextbook, "play")}>${label}</button>`;
    return html`<div class="title">
      <bdi class="name" title=${name}>${name}</bdi>
      ${form && html`<span class="encoding">${encodingOf(moment)}</span>`}
      <span class="facts">${facts.filter((fact) => fact !== form?.encoding).join(" · ")}</span>
      ${
        this.frame?.textbook &&
        html`<span class="walks" role="group" aria-label=${words.figure.walk}>
          ${walk(false, words.figure.currentWalk)}${walk(true, words.figure.textbookWalk)}
        </span>`
      }
    </div>`;
  }

  private renderPanels(moment: Moment): TemplateResult {
    const isAbsent = moment.reel.frame.subject === "key" && !moment.scene.form && this.panels.length === 0;
    if (isAbsent) return html`<p class="nothing">${words.figure.nothing}</p>`;
    const has = (id: Panel["id"]): boolean => this.panels.some((panel) => panel.id === id);
    const usual = has("skiplist") ? words.figure.randomTowers : has("dict") && words.figure.randomBuckets;
    const note = askTopics((topic) => topic.note?.(moment)) ?? usual;
    return html`
      ${repeat(
        this.panels,
        (panel) => panel.id,
        (panel) => this.renderPanel(moment, panel),
      )}
      ${drawGauges(gaugesOf(moment))}
      ${TOPICS.map((topic) => topic.footer?.(moment))}
      ${note ? html`<p class="note">${note}</p>` : nothing}
    `;
  }

  private renderPanel({ reel }: Moment, { id, title, guide, drawing, isOld }: Panel): TemplateResult {
    const toggleBytes = (): void => {
      this.opened = this.opened === "all" ? new Set() : "all";
    };
    const bytes = html`<button aria-pressed=${this.opened === "all"} @click=${toggleBytes}>${words.figure.showBytes}</button>`;
    // Cells have their keys within one frame only, so a new frame starts from new elements.
    return html`<div class="panel ${isOld ? "old" : ""}" data-panel=${id}>
      <div class="heading"><p><b>${title}</b> <span>${guide}</span></p>${id === "listpack" ? bytes : nothing}</div>
      <div class="drawing">
        ${drawing.margin && this.renderDrawing(drawing.margin)}
        <div class="scroller" tabindex="0" role="group" aria-label=${words.figure.panel(title)} @scroll=${noteScroll}>
          ${keyed(reel, this.renderDrawing(drawing))}
        </div>
      </div>
    </div>`;
  }

  private renderDrawing({ width, height, pieces }: Drawing): TemplateResult {
    const [across, down] = [width + 2 * BLEED, height + 2 * BLEED];
    return html`<svg role="none" width=${across * this.zoom} height=${down * this.zoom} viewBox="${-BLEED} ${-BLEED} ${across} ${down}">
      ${draw(pieces, this.lit ?? this.pointed)}
    </svg>`;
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
