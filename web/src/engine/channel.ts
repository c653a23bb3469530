import type { Answer, Request } from "./messages.ts";

/** One running copy of the engine. After `ask` has failed once, it is of no more use. */
export interface Channel {
  ask(request: Request): Promise<unknown>;
  close(): void;
}

export function openWorker(): Channel {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Answer>) =>
          "failure" in data ? reject(data.failure) : resolve(data.result);
        worker.onerror = (event) => reject(event.message);
        worker.postMessage(request);
      }),
    close: () => worker.terminate(),
  };
}
