import { expect, test } from "vitest";
import { EngineClient } from "./client.ts";

/** Engines that answer with every text they have run, and fail on "panic". */
function engines({ starts = Number.POSITIVE_INFINITY } = {}) {
  const opened = [];
  const open = () => {
    const engine = { ran: [], closed: false };
    opened.push(engine);
    const ask = async ({ method, args }) => {
      if (!method && opened.length > starts) throw "no WebAssembly";
      if (args?.[0] === "panic") throw "unreachable";
      if (method) engine.ran.push(args[0]);
      return [...engine.ran];
    };
    return { ask, close: () => Object.assign(engine, { closed: true }) };
  };
  return { opened, client: new EngineClient(open, { seed: 1, nowMs: 0 }) };
}

test("calls made while the engine loads run in order", async () => {
  const { client } = engines();
  expect(await Promise.all([client.call("run", "a"), client.call("run", "b")])).toEqual([["a"], ["a", "b"]]);
});

test("after a panic a new engine replays the inputs, without the offender or the questions", async () => {
  const { client, opened } = engines();
  const calls = [
    client.call("run", "a"),
    client.call("assist", "question"),
    client.call("run", "panic"),
    client.call("run", "b"),
  ];
  await expect(calls[2]).rejects.toMatchObject({ recovered: true, message: "unreachable" });
  expect(await calls[3]).toEqual(["a", "b"]);
  expect(opened.map((engine) => engine.closed)).toEqual([true, false]);
});

test.each([0, 1])("every call fails once the engine cannot start (after %i starts)", async (starts) => {
  const { client } = engines({ starts });
  for (const text of ["panic", "a"]) {
    await expect(client.call("run", text)).rejects.toMatchObject({ recovered: false, message: "no WebAssembly" });
  }
});
