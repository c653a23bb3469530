import type { KeyColumn, KeyDetail, KeyOrder, KeyPage } from "glasskey";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { emits } from "../../events.ts";
import "../../picture/topics/memory/detail.ts";
import { shown } from "../../picture/text/rich.ts";
import { baseStyles } from "../../styles.ts";
import { text } from "../../text/index.ts";
import { Lens } from "../lens.ts";
import { lensStyles } from "./styles.ts";
import "./table.ts";
import type { Span } from "./viewport.ts";

const LONGEST_PATTERN = 200;
/** Keys that expire by the clock are sorted out no more often than this, nor for more than this share of the time. */
const REFRESH_MS = 2000;
const REFRESH_SHARE = 0.02;

/** A database with fewer is offered the example. */
const FEW_KEYS = 100;
const EXAMPLE = `.fill 9000 SET user:{i} {rand}
.fill 1000 SET session:{i} token-{rand} EX 3600
.fill 3000 ZADD ranking {rand} player:{i}
.fill 800 HSET profiles user:{i} {rand}
.fill 2000 RPUSH events event:{i}
.fill 5000 INCR visits
.fill 1500 GET user:42`;

/** It outlasts the element, so that a look at a key's picture does not lose the reader's place. */
const kept: { order: KeyOrder; chosen?: number } = { order: { pattern: "", column: "memory", descending: true } };

/** Every key of the database in a table, and the memory of the chosen one. The engine filters and sorts. */
@customElement("gk-memory")
export class MemoryLens extends Lens {
  static override styles = [baseStyles, lensStyles];

  @state() private order = kept.order;
  /** The id of the row that the reader chose. Until they choose one, it is the top row. */
  @state() private chosen = kept.chosen;
  @state() private page: KeyPage | undefined;
  @state() private detail: KeyDetail | undefined;

  private span: Span = { first: 0, count: 0 };
  private top: number | undefined;
  private isLoading = false;
  private wanted: "nothing" | "rows" | "order" = "nothing";
  private refreshAt = 0;
  private detailed: number | undefined;

  protected override willUpdate(changed: PropertyValues): void {
    Object.assign(kept, { order: this.order, chosen: this.chosen });
    const isDue = this.page?.isStale && performance.now() > this.refreshAt;
    const isOtherDb = changed.has("status") && changed.get("status")?.keys.db !== this.status?.keys.db;
    if (changed.has("sight") || changed.has("order") || isOtherDb || (changed.has("status") && isDue))
      this.load("order");
    else if (changed.has("status") || changed.has("chosen")) this.load("rows");
  }

  /** Has one question in the engine's queue at a time, so that a command never waits behind many. */
  private async load(what: "rows" | "order"): Promise<void> {
    if (this.wanted !== "order") this.wanted = what;
    if (this.isLoading) return;
    this.isLoading = true;
    while (this.wanted !== "nothing" && this.isConnected) {
      const [refresh, began] = [this.wanted === "order", performance.now()];
      this.wanted = "nothing";
      const page = await this.ask("keyPage", this.order, this.span.first, Math.max(1, this.span.count), refresh);
      if (refresh) this.refreshAt = began + Math.max(REFRESH_MS, (performance.now() - began) / REFRESH_SHARE);
      if (page?.first === 0) this.top = page.rows[0]?.key.id;
      this.page = page;
      const key = this.chosen ?? this.top;
      if (!refresh && key === this.detailed) continue;
      this.detailed = key;
      this.detail = key === undefined ? undefined : await this.ask("keyDetail", key);
    }
    this.isLoading = false;
  }

  private readonly look = (span: Span): void => {
    this.span = span;
    this.load("rows");
  };

  private readonly choose = (key: number): void => {
    this.chosen = key;
  };

  /** A column first shows its most telling end: the largest, or the soonest to expire. */
  private readonly sort = (column: KeyColumn): void => {
    const descending = column === this.order.column ? !this.order.descending : column !== "name" && column !== "ttl";
    this.order = { ...this.order, column, descending };
  };

  private filter(pattern: string): void {
    this.order = { ...this.order, pattern };
    this.chosen = undefined;
  }

  protected override render(): TemplateResult {
    const { page, order } = this;
    const words = text.memory;
    const db = this.status?.keys.db ?? 0;
    return html`<div class="cards">
      <div class="card keys">
        <div class="controls">
          <label>
            ${words.pattern}
            <input
              type="search"
              maxlength=${LONGEST_PATTERN}
              placeholder=${words.patternExample}
              autocomplete="off"
              autocapitalize="off"
              spellcheck="false"
              .value=${order.pattern}
              @input=${(event: { target: HTMLInputElement }) => this.filter(event.target.value)}
            />
          </label>
          <p role="status">${page && words.totals(page.totals, db)}</p>
        </div>
        <gk-key-table
          .page=${page}
          .order=${order}
          .chosen=${this.chosen ?? this.top}
          .look=${this.look}
          .choose=${this.choose}
          .sort=${this.sort}
        ></gk-key-table>
        ${page?.totals.keys === 0 ? html`<p class="empty">${page.totals.allKeys === 0 ? text.keys.none(db) : this.renderNoMatch()}</p>` : nothing}
        ${page && page.totals.allKeys < FEW_KEYS ? html`<p class="note"><button class="link" @click=${emits("gk-run", EXAMPLE)}>${words.example}</button></p>` : nothing}
        <p class="note">${words.note}</p>
      </div>
      ${page?.totals.keys ? this.renderDetail() : nothing}
    </div>`;
  }

  private renderNoMatch(): TemplateResult {
    const wider = `*${this.order.pattern}*`;
    const offer = html`<button class="link" @click=${() => this.filter(wider)}>${text.memory.tryPattern(wider)}</button>`;
    return html`${text.memory.noMatch} ${/[*"]/.test(this.order.pattern) ? nothing : offer}`;
  }

  private renderDetail(): TemplateResult {
    const { detail } = this;
    const words = text.memory;
    return html`<section class="card detail" aria-label=${words.detail}>
      ${
        detail
          ? html`<div class="title">
                <h2><bdi title=${shown(detail.key)}>${shown(detail.key)}</bdi></h2>
                <button class="link" @click=${emits("gk-show-key", detail.key.id)}>${words.open}</button>
              </div>
              <gk-memory-detail .changes=${detail.history.changes}></gk-memory-detail>`
          : html`<p class="note">${this.chosen === undefined ? "" : words.keyGone}</p>`
      }
    </section>`;
  }
}
