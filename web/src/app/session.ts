import type { Assist, Exhibit, Status, Suggestion, Thumbnail, Update } from "glasskey";
import { type EngineClient, EngineFailure } from "../engine/client.ts";
import type { Ask } from "../engine/messages.ts";
import { type LensName, lensOf, type Sight } from "../lenses/lens.ts";
import { conversionStep } from "../picture/scenes.ts";
import { OPENING, openingStep } from "./opening.ts";
import { type Item, merge } from "./transcript-items.ts";

const POLL_MS = 250;
/** With very many keys a poll takes a while; polls then keep to this share of the worker's time. */
const POLL_SHARE = 0.05;
/** One poll that a busy machine held up must not stop the clock for long. */
const SLOWEST_POLL_MS = 1000;
/** A quicker script is answered before it is shown as running. */
const SLOW_MS = 300;

/** What the picture shows. */
export interface View extends Exhibit {
  start: number | "play" | "end";
  /** The frame's id, unless it is the key as it now rests. */
  id?: number;
  /** Whether commands have run since. */
  past: boolean;
}

export interface State {
  items: Item[];
  /** Absent until the engine has started. */
  status?: Status;
  view?: View;
  lens: LensName;
  sight: Sight;
  suggestions: Suggestion[];
  /** Whether something that was submitted has not been answered yet. */
  busy: boolean;
  /** The scripts that have gone unanswered for a while, oldest first. */
  running: string[];
  /** Why the engine cannot run at all. */
  failure?: string;
}

const clientsOf = (status: Status | undefined): string => JSON.stringify([status?.prompt, status?.tabs]);

/** The state of the page, and everything that changes it. */
export class Session {
  state: State = { lens: "key", sight: { frames: [] }, items: [], suggestions: [], running: [], busy: true };
  private queue: Promise<unknown> = Promise.resolve();
  private unanswered = 0;
  private readonly echoes = new Set<{ script: string }>();
  /** The frames of the last thing that happened, which show the data as it is. */
  private latest: Thumbnail[] = [];
  /** The lens that the reader chose. The key's gives way for as long as a command is about a mechanism alone. */
  private chosen: LensName = "key";
  private pollTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly engine: EngineClient,
    private readonly changed: () => void,
  ) {}

  open(): void {
    this.input(async () => {
      const { toggleLimits } = (await this.engine.call("tick", Date.now())).status;
      await this.take(await this.engine.call("run", `${toggleLimits}\n${OPENING}`, Date.now()), openingStep);
    });
  }

  /** Resolves to nothing if the script ran. Otherwise none of it did, and `line` is the one to mend, if known. */
  async run(script: string): Promise<{ line?: number } | undefined> {
    const endEcho = this.echoIfSlow(script);
    const send = (): Promise<Update> => this.engine.call("run", script, Date.now()).finally(endEcho);
    const update = await this.input(async () => this.take(await send()));
    if (!update) return {};
    return update.entries.map(({ outcome }) => outcome).find((outcome) => outcome.kind === "refused");
  }

  toggleLimits(): void {
    this.input(async () => this.take(await this.engine.call("run", this.state.status?.toggleLimits ?? "", Date.now())));
  }

  cancel(): void {
    this.input(async () => this.take(await this.engine.call("cancel", Date.now())));
  }

  /** Turns to a client or, if none is named, to a new one. */
  choose(client?: number): void {
    this.input(async () => {
      const chosen = client ?? this.state.status?.nextClient;
      if (chosen === undefined) return;
      const db = this.state.status?.prompt.db;
      const { status } = await this.take(await this.engine.call("choose", chosen, Date.now()));
      if (status.prompt.db !== db) await this.rest(undefined);
    });
  }

  readonly ask: Ask = (method, ...args) => this.enqueue(() => this.engine.call(method, ...args));

  showLens(lens: LensName): void {
    this.chosen = lens;
    this.set({ lens });
  }

  showFrame(id: number, atConversion: boolean): void {
    const entry = this.state.items.find((item) => "thumbnails" in item && item.thumbnails.some((one) => one.id === id));
    const frames = entry && "thumbnails" in entry ? [...entry.thumbnails, ...entry.mechanisms] : [];
    const lens = lensOf(frames.find((one) => one.id === id)?.subject ?? "key");
    this.showLens(lens);
    this.set({ sight: { frames } });
    if (lens === "key")
      this.enqueue(() => this.exhibit(id, (frame) => (atConversion && conversionStep(frame)) || "play"));
  }

  /** Shows what the last command did to this key, if it touched it along with others; otherwise the key at rest. */
  showKey(key: number): void {
    this.showLens("key");
    this.enqueue(() => {
      const touched = this.latest.find((thumbnail) => thumbnail.key.id === key);
      const { view } = this.state;
      const isSibling = view?.frame.key.id !== key && this.latest.some(({ id }) => id === view?.id);
      return touched && isSibling ? this.exhibit(touched.id, () => "play") : this.rest(key);
    });
  }

  unfold(id: number, times: number): void {
    this.enqueue(async () => {
      const reply = await this.engine.call("unfold", id, times);
      const unfolded = (item: Item): Item => {
        if (item.id !== id || !("outcome" in item) || !("reply" in item.outcome)) return item;
        return { ...item, outcome: { ...item.outcome, reply: reply ?? { ...item.outcome.reply, unfolds: false } } };
      };
      this.set({ items: this.state.items.map(unfolded) });
    });
  }

  assist(line: string): Promise<Assist | undefined> {
    return this.enqueue(() => this.engine.call("assist", line));
  }

  private set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.changed();
  }

  /** Runs one task at a time, in order, so that what is typed while the engine loads or works is kept. */
  private enqueue<T>(task: () => Promise<T>): Promise<T | undefined> {
    const done = this.queue.then(task).catch((error: unknown) => void this.report(error));
    this.queue = done;
    return done;
  }

  private async input<T>(task: () => Promise<T>): Promise<T | undefined> {
    this.unanswered += 1;
    this.set({ busy: true });
    const result = await this.enqueue(task);
    this.unanswered -= 1;
    this.set({ busy: this.unanswered > 0 });
    this.pollIn(POLL_MS);
    return result;
  }

  /** Echoes a script if its answer is slow to come, for whatever reason. Returns what ends the echo. */
  private echoIfSlow(script: string): () => void {
    const echo = { script };
    const update = (): void => this.set({ running: [...this.echoes].map((one) => one.script) });
    const timer = setTimeout(() => {
      this.echoes.add(echo);
      update();
    }, SLOW_MS);
    return () => {
      clearTimeout(timer);
      if (this.echoes.delete(echo)) update();
    };
  }

  private report(error: unknown): void {
    if (!(error instanceof EngineFailure)) reportError(error);
    else if (error.recovered) this.set({ items: merge(this.state.items, [{ id: Symbol(), crash: error.message }]) });
    else this.set({ failure: error.message });
  }

  /** Adds an update to the transcript, and turns the picture to the last key that it touched, or to its own key's expiry. */
  private async take(update: Update, start: (frame: View["frame"]) => View["start"] = () => "play"): Promise<Update> {
    const { entries, expired, status } = update;
    const clientsChanged = clientsOf(status) !== clientsOf(this.state.status);
    this.set({ items: merge(this.state.items, entries), status });
    const { view } = this.state;
    const isInView = ({ db, key }: Thumbnail): boolean => db === view?.frame.db && key.id === view.frame.key.id;
    const ran = entries.filter((entry) => entry.ran);
    const last = ran.findLast((entry) => entry.thumbnails.length + entry.mechanisms.length > 0);
    const frames = last ? [...last.thumbnails, ...last.mechanisms] : expired;
    if (entries.length > 0 || frames.some(({ subject }) => subject === this.state.lens))
      this.set({ sight: { frames } });
    if (ran.length > 0 && this.chosen === "key") this.set({ lens: lensOf(last?.thumbnails[0]?.subject ?? "key") });
    const expiry = view?.past ? [] : expired.filter(isInView);
    if (ran.length === 0 && expiry.length === 0) {
      // What is worth trying depends on who waits or listens.
      if (clientsChanged) await this.show(view);
      return update;
    }
    const pictured = ran.findLast((entry) => entry.thumbnails.length > 0);
    this.latest = pictured?.thumbnails.filter(({ subject }) => lensOf(subject) === "key") ?? expiry;
    const staysOnKey = ran.length === 1 && pictured?.outcome.kind === "clockMoved";
    const thumbnail = (staysOnKey && this.latest.find(isInView)) || this.latest[0];
    await (thumbnail ? this.exhibit(thumbnail.id, start) : this.rest(view?.frame.key.id));
    return update;
  }

  private async exhibit(id: number, start: (frame: View["frame"]) => View["start"]): Promise<void> {
    const exhibit = await this.engine.call("exhibit", id);
    if (!exhibit) {
      const thumbnails = this.state.items.flatMap((item) => ("thumbnails" in item ? item.thumbnails : []));
      return this.rest(thumbnails.find((thumbnail) => thumbnail.id === id)?.key.id);
    }
    const past = !this.latest.some((thumbnail) => thumbnail.id === id);
    await this.show({ ...exhibit, id, start: start(exhibit.frame), past });
  }

  /** Shows a key as it is now, or the first key if that one is gone. */
  private async rest(wanted: number | undefined): Promise<void> {
    const listed = this.state.status?.keys.listed ?? [];
    const found = listed.find(({ key }) => key.id === wanted) ?? listed[0];
    const exhibit = found && (await this.engine.call("look", found.key.id));
    await this.show(exhibit && { ...exhibit, start: "end", past: false });
  }

  private async show(view: View | undefined): Promise<void> {
    this.set({ view, suggestions: await this.engine.call("suggest", view?.frame.key.id) });
  }

  private pollIn(ms: number): void {
    clearTimeout(this.pollTimer);
    this.pollTimer = setTimeout(() => this.enqueue(() => this.poll()), ms);
  }

  /** Moves the engine's clock, so that keys expire and blocked commands time out. */
  private async poll(): Promise<void> {
    const began = performance.now();
    const size = (): number | undefined =>
      this.state.status?.keys.listed.find(({ key }) => key.id === this.state.view?.frame.key.id)?.elements;
    const [viewBefore, sizeBefore] = [this.state.view, size()];
    await this.take(await this.engine.call("tick", Date.now()));
    const { view } = this.state;
    // Fields of a hash have expired.
    if (view === viewBefore && size() !== sizeBefore && !view?.past) await this.rest(view?.frame.key.id);
    this.pollIn(Math.min(SLOWEST_POLL_MS, Math.max(POLL_MS, (performance.now() - began) / POLL_SHARE)));
  }
}
