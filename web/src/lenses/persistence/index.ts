import type { PersistenceState } from "glasskey";
import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { emit, emits } from "../../events.ts";
import { text } from "../../text/index.ts";
import { Mechanism } from "../mechanism.ts";

const POLICIES = ["always", "everysec", "no"];
/** The wait puts a sync between the writes, so that the policies differ, and the last is not logged as it is sent. */
const WRITES = "INCR visits\n.wait 1s\nINCR visits\nINCR visits\nEXPIRE visits 3600";

@customElement("gk-persistence")
export class PersistenceLens extends Mechanism {
  static override styles = [...Mechanism.styles, css`label { display: flex; gap: 4px; align-items: center; }`];

  protected override readonly subject = "persistence";
  @state() private now: PersistenceState | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    super.willUpdate(changed);
    if (changed.has("status") || changed.has("sight")) this.follow();
  }

  /** The clock syncs the AOF without any command. A picture with steps stays as it is, since it is of the past. */
  private async follow(): Promise<void> {
    const before = this.now;
    this.now = (await this.ask("persistence")) ?? before;
    if (before?.unsynced !== this.now?.unsynced && this.frame?.steps.length === 0) await this.load();
  }

  protected override renderControls(): TemplateResult {
    const words = text.persistence;
    const { isLogging = false, fsync, unsynced = 0 } = this.now ?? {};
    const button = (label: string, script = label): TemplateResult =>
      html`<button title=${script} @click=${emits("gk-run", script)}>${label}</button>`;
    const setPolicy = ({ target }: Event): void => {
      if (target instanceof HTMLSelectElement) emit(this, "gk-run", `CONFIG SET appendfsync ${target.value}`);
    };
    return html`
      <label>
        <input type="checkbox" .checked=${live(isLogging)} @change=${emits("gk-run", `CONFIG SET appendonly ${isLogging ? "no" : "yes"}`)} />
        ${words.aof}
      </label>
      <label>
        ${words.fsync}
        <select @change=${setPolicy}>
          ${POLICIES.map((policy) => html`<option .selected=${live(policy === fsync)}>${policy}</option>`)}
        </select>
      </label>
      ${isLogging ? button(words.write, WRITES) : button(words.logAndWrite, `CONFIG SET appendonly yes\n${WRITES}`)}
      ${button("SAVE")} ${button("BGREWRITEAOF")}
      ${button(words.kill, ".crash")} ${button(words.cutPower, ".crash power")}
      ${button(words.cutMidWrite, `${WRITES}\n.crash power`)}
      ${isLogging ? html`<span>${words.unsynced(unsynced)}</span>` : nothing}
    `;
  }
}
