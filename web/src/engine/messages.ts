// What passes between the page and the worker.
import type { Playground } from "glasskey";

export type Method = Exclude<keyof Playground, "free" | symbol>;

export interface Call<M extends Method = Method> {
  method: M;
  args: Parameters<Playground[M]>;
}

export type Result<M extends Method> = ReturnType<Playground[M]>;

export interface Start {
  seed: number;
  nowMs: number;
}

/** A worker takes one `Start`, then calls. It answers each before it is sent the next. */
export type Request = Start | Call;

export type Answer = { result: unknown } | { failure: string };

/** Calls a method that only looks. Resolves to nothing if the engine had to be replaced. */
export type Ask = <M extends Method>(method: M, ...args: Call<M>["args"]) => Promise<Result<M> | undefined>;
