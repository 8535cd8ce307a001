// A large trace comes in part, and nothing that the page writes or draws may show it.
import assert from "node:assert/strict";
import { test } from "node:test";

const send = fetch;
let lastBytes = 0;
globalThis.fetch = async (address, request) => {
  const reply = await send(`${process.env.SERVER}/api/${address.split("/api/").at(-1)}`, request);
  lastBytes = Number(reply.headers.get("Content-Length"));
  return reply;
};
globalThis.reportError = (error) => assert.fail(error);
globalThis.document = { documentElement: { dataset: {} } };
globalThis.MutationObserver = class {
  observe() {}
};

const module = (name) => import(`../../../static/js/${name}.js`);
const { call } = await module("base/transport");
const { workingOf } = await module("features/arithmetic/working");
const { largest, MOST_EDGES, sceneOf } = await module("features/diagram/scene");
const { changeNotation } = await module("store/display");
const { open } = await module("store/edits");
const { names } = await module("store/names");
const { inTurn } = await module("store/requests");
const { focus, focusUnit, present, walk } = await module("store/state");
const { step } = await module("store/stepping");
const { lacksNumbers } = await module("store/traces");

const idle = () => inTurn(() => {});
const row = (n, width) => Array.from({ length: width }, (_, i) => Math.sin(n + i * i));

/** Opens a network, takes two steps, and gives the second's whole trace. */
async function stepped(width, sizes) {
  const data = {
    inputs: [1, 2, 3].map((n) => row(n, width)),
    targets: [4, 5, 6].map((n) => row(n, sizes.at(-1)).map(Math.abs)),
  };
  const network = { layers: sizes.map((size) => ({ size })) };
  await open({ data, network, training: { optimizer: "adam", batch_size: 2, l2: 0.01 } });
  await step();
  await step();
  return (await call("step", { experiment: present.value.experiment })).trace;
}

function assertAlike(whole, moments = walk.value.moments) {
  const given = { experiment: present.value.experiment, names: names.value };
  const written = (trace) => moments.map((moment) => workingOf({ ...given, trace }, moment));
  const drawn = (trace) =>
    walk.value.moments.map(
      (_, index) =>
        sceneOf({ ...given, focus: focus.value, walk: { ...walk.value, trace, index } }).links,
    );
  for (const shown of [written, drawn])
    assert.equal(JSON.stringify(shown(walk.value.trace)), JSON.stringify(shown(whole)));
}

test("every moment, a picked unit and the matrix form read as from the whole trace", async () => {
  const whole = await stepped(70, [64, 70, 3]);
  assertAlike(whole);
  for (const read of [
    (own) => own.products,
    (own) => own.blames_sent,
    (own) => own.update.gradients.map((numbers) => numbers.slice(0, -1)),
  ]) {
    const [part, all] = [walk.value.trace, whole].map(({ layers }) => read(layers[1]).flat());
    assert.ok(part.filter(Number.isNaN).length > 0.8 * all.length);
    assert.deepEqual(largest(part, MOST_EDGES), largest(all, MOST_EDGES));
  }

  focusUnit(0, 41);
  assert.ok(lacksNumbers.value);
  await idle();
  assert.ok(!lacksNumbers.value);
  assert.ok(lastBytes < 300_000, `${lastBytes} bytes: the weights came again`);
  const phases = ["forward", "backward", "update"];
  assertAlike(
    whole,
    phases.map((phase) => ({ phase, layer: 0, unit: 41 })),
  );

  changeNotation({ form: "matrix" });
  await idle();
  assertAlike(whole);
});

test("a wide network that goes unit by unit has every unit's numbers", async () => {
  changeNotation({ form: "scalar" });
  assertAlike(await stepped(600, [8]));
});
