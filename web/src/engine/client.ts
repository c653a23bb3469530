import type { Channel } from "./channel.ts";
import type { Call, Method, Result, Start } from "./messages.ts";

/** The calls that change the data. The engine is deterministic, so repeating them rebuilds it. */
const INPUTS: ReadonlySet<Method> = new Set(["run", "cancel", "choose"]);

export class EngineFailure extends Error {
  constructor(
    /** Whether a new engine holds the data as it was before the call. If not, no call will work again. */
    readonly recovered: boolean,
    reason: unknown,
  ) {
    super(String(reason ?? ""));
  }
}

/** Calls the engine in order, and replaces it if a call brings it down. */
export class EngineClient {
  private readonly log: Call[] = [];
  /** Settles once every call so far has been answered. */
  private idle: Promise<Channel>;

  constructor(
    private readonly open: () => Channel,
    private readonly start: Start,
  ) {
    this.idle = this.boot();
  }

  call<M extends Method>(method: M, ...args: Call<M>["args"]): Promise<Result<M>> {
    return new Promise((resolve, reject) => {
      this.idle = this.idle.then(async (channel) => {
        try {
          resolve((await channel.ask({ method, args })) as Result<M>);
          if (INPUTS.has(method)) this.log.push({ method, args });
          return channel;
        } catch (reason) {
          channel.close();
          const replacement = await this.boot();
          reject(new EngineFailure(true, reason));
          return replacement;
        }
      });
      this.idle.catch(reject);
    });
  }

  private async boot(): Promise<Channel> {
    let channel: Channel | undefined;
    try {
      channel = this.open();
      for (const request of [this.start, ...this.log]) await channel.ask(request);
      return channel;
    } catch (reason) {
      channel?.close();
      throw new EngineFailure(false, reason);
    }
  }
}
