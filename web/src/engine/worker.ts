// Runs the engine off the main thread, so that a long command never freezes the page.
import init, { Playground } from "glasskey";
import type { Answer, Request } from "./messages.ts";

let playground: Playground;

async function serve(request: Request): Promise<unknown> {
  if ("method" in request) return Reflect.apply(playground[request.method], playground, request.args);
  await init();
  playground = new Playground(request.seed, request.nowMs);
}

// A worker that cannot compile WebAssembly raises no error event, so it reports every failure itself.
addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  const answer: Answer = await serve(data).then(
    (result) => ({ result }),
    (error: unknown) => ({ failure: String(error) }),
  );
  postMessage(answer);
});
