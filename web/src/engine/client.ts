import type { Input, Interruption, TimedInput, Update } from "glasskey";
import type { Channel } from "./channel.ts";
import type { Call, Method, Progress, Result, Start } from "./messages.ts";

/** An engine that gives no sign of life for this long is replaced. */
export const WATCHDOG_SECONDS = 30;
/** How many engines in a row may fail while they restore the timeline. */
const MOST_RESTORES = 4;

/** A call brought the engine down, and a new one has replayed the timeline. */
export class Restored extends Error {
  constructor(
    readonly update: Update,
    /** Absent if the transcript names the command that was at fault. */
    readonly interruption: Interruption | undefined,
    /** Whether the call was an input, of which nothing is on the timeline. */
    readonly isInputLost: boolean,
  ) {
    super();
  }
}

/** No engine can be started, and no call will work again. */
export class EngineFailure extends Error {}

type Outcome = { result: unknown } | { cause: Interruption; progress: Progress | undefined };

const isBlamed = (progress: Progress | undefined): boolean => Boolean(progress?.isExact && progress.origin > 0);

/** Calls the engine in order. It keeps every input, and replaces an engine that crashes, hangs or is stopped. */
export class EngineClient {
  private readonly log: TimedInput[] = [];
  /** Of the timeline, and how many journeys within its past end the log. */
  private length: number | undefined;
  private pastStops = 0;
  private channel: Channel | undefined;
  /** Settles once every call so far has been answered. */
  private idle: Promise<unknown>;
  private interrupt: ((cause: Interruption) => void) | undefined;

  constructor(
    private readonly open: () => Channel,
    private readonly start: Start,
    private readonly onProgress: (progress: Progress | undefined, isRestoring: boolean) => void = () => {},
  ) {
    this.idle = this.boot();
  }

  /** For methods that leave the timeline alone. */
  call<M extends Method>(method: M, ...args: Call<M>["args"]): Promise<Result<M>> {
    return this.inTurn(() => this.send({ method, args })) as Promise<Result<M>>;
  }

  apply(input: Input): Promise<Update> {
    return this.inTurn(() => {
      const timed = { input, nowMs: Date.now() };
      return this.send({ method: "apply", args: [timed] }, timed);
    }) as Promise<Update>;
  }

  /** Gives up the step that is running. The later steps of its input stay on the timeline, not yet run. */
  stop(): void {
    this.interrupt?.({ kind: "stopped" });
  }

  private inTurn(task: () => Promise<unknown>): Promise<unknown> {
    const done = this.idle.then(task);
    this.idle = done.catch((error: unknown) => (error instanceof EngineFailure ? Promise.reject(error) : undefined));
    this.idle.catch(() => {});
    return done;
  }

  private async send(call: Call, input?: TimedInput): Promise<unknown> {
    let outcome = await this.watch(call, false);
    if ("result" in outcome) {
      if (input) this.keep(input, outcome.result as Update);
      return outcome.result;
    }
    // Without a step, the input could not even be read, and would fail again.
    const isKept = outcome.progress !== undefined;
    if (input && isKept) this.log.push(input);

    const interruption = isBlamed(outcome.progress) ? undefined : outcome.cause;
    for (let tries = 0; tries < MOST_RESTORES; tries++) {
      // A paste that has failed twice may well go on failing.
      this.steerClearOf(outcome.cause, outcome.progress, outcome.cause.kind === "stopped" || tries > 0);
      await this.boot();
      outcome = await this.watch({ method: "restore", args: [this.log, Date.now()] }, true);
      if ("result" in outcome) throw new Restored(outcome.result as Update, interruption, Boolean(input) && !isKept);
    }
    this.channel?.close();
    throw new EngineFailure("reason" in outcome.cause ? outcome.cause.reason : outcome.cause.kind);
  }

  /** Leaves out what a restore does not need: text that ran nothing, and the stops of a journey within the past. */
  private keep(timed: TimedInput, { isWhole, status }: Update): void {
    const { position, length } = status.timeline;
    const isInPast = timed.input.kind === "travel" && position < length;
    if (isInPast && this.pastStops > 1) this.log.pop();
    if (isWhole || length !== this.length) this.log.push(timed);
    [this.length, this.pastStops] = [length, isInPast ? this.pastStops + 1 : 0];
  }

  /** With `staysThere`, the later steps are left on the timeline, not yet run. */
  private steerClearOf(cause: Interruption, progress: Progress | undefined, staysThere: boolean): void {
    const add = (input: Input): number => this.log.push({ input, nowMs: Date.now() });
    [this.length, this.pastStops] = [undefined, 0];
    if (!progress) return;
    if (!isBlamed(progress)) add({ kind: "travel", position: Math.max(0, progress.step - 1) });
    else add({ kind: "omit", step: progress.origin, cause });
    if (isBlamed(progress) && staysThere) add({ kind: "travel", position: progress.step });
  }

  private watch(call: Call, isRestoring: boolean): Promise<Outcome> {
    let progress: Progress | undefined;
    let watchdog: ReturnType<typeof setInterval> | undefined;
    return new Promise<Outcome>((resolve) => {
      const end = (cause: Interruption): void => resolve({ cause, progress });
      // Counted in beats, so that a machine that has slept does not wake to a timeout.
      let silentSeconds = 0;
      watchdog = setInterval(() => {
        if (++silentSeconds >= WATCHDOG_SECONDS) end({ kind: "timedOut", seconds: WATCHDOG_SECONDS });
      }, 1000);
      const heard = (latest: Progress): void => {
        [progress, silentSeconds] = [latest, 0];
        this.interrupt = isRestoring || latest.isReplay ? undefined : end;
        this.onProgress(latest, isRestoring);
      };
      this.channel?.ask(call, heard).then(
        (result) => resolve({ result }),
        (reason: unknown) => end({ kind: "crashed", reason: String(reason) }),
      );
    }).finally(() => {
      clearInterval(watchdog);
      this.interrupt = undefined;
      if (progress) this.onProgress(undefined, isRestoring);
    });
  }

  private async boot(): Promise<void> {
    this.channel?.close();
    try {
      this.channel = this.open();
      await this.channel.ask(this.start);
    } catch (reason) {
      this.channel?.close();
      throw new EngineFailure(String(reason ?? ""));
    }
  }
}
