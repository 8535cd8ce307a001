// The page's store against a real server, whose address is in SERVER. test_node.py starts one.
import assert from "node:assert/strict";
import { test } from "node:test";

const send = fetch;
globalThis.fetch = (address, request) =>
  send(`${process.env.SERVER}/api/${address.split("/api/").at(-1)}`, request);
globalThis.reportError = (error) => assert.fail(error);

const module = (name) => import(`../../../static/js/${name}.js`);
const { call } = await module("base/transport");
const { restored, stored, uneditedRun } = await module("base/work");
const { edit, open, undo } = await module("store/edits");
const { IN_A_FILE, IN_THE_BROWSER, shorterPasts } = await module("store/past");
const { inTurn } = await module("store/requests");
const { finished, focus, focusWeight, notice, present, shown, walk } = await module("store/state");
const { back, epoch, next, rewind, step, tryRow } = await module("store/stepping");
const { firstEpoch, lastEpoch, measures } = await module("store/timeline");
const { workNow } = await module("store/work");

const XOR = { data: { preset: "xor" }, network: { layers: [{ size: 2 }, { size: 1 }] } };
const json = (value) => JSON.parse(JSON.stringify(value));
const idle = () => inTurn(() => {});

/** Through the text that the browser stores, with something else on screen in between. */
async function reload(room = IN_THE_BROWSER) {
  const parts = stored(workNow(room));
  await open(XOR);
  assert.ok(await open(restored(parts)));
  await idle();
}

const engine = async (name, experiment, options) =>
  json((await call(name, { experiment, ...options })).experiment);

/**
 * The run as a plain list: for each pattern presented, the whole experiment before it and after it.
 * `head` is the experiment after the last pattern and any edits since; `at` patterns are done.
 */
class Model {
  constructor(start) {
    Object.assign(this, { patterns: [], head: start, at: 0 });
  }

  get now() {
    return this.patterns[this.at]?.before ?? this.head;
  }

  copy() {
    return Object.assign(new Model(), this, { patterns: [...this.patterns] });
  }

  forgetFuture() {
    this.head = this.now;
    this.patterns.length = this.at;
  }

  async step() {
    if (this.at === this.patterns.length) {
      const before = this.head;
      this.head = await engine("step", before);
      this.patterns.push({ before, after: this.head });
    }
    return this.patterns[this.at++].after;
  }

  async edit(changes) {
    this.forgetFuture();
    const { state } = (this.head = await engine("edit", this.head, { changes }));
    // A half-finished batch that starts again takes its patterns out of the run.
    const isBefore = ({ before }) =>
      (before.state.epoch - state.epoch || before.state.pattern - state.pattern) < 0;
    this.patterns = this.patterns.filter(isBefore);
    this.at = this.patterns.length;
  }
}

function changesFor({ data }, pick) {
  return pick([
    { "training.rate": pick([0.2, 0.5, 1]) },
    { "training.momentum": pick([0, 0.5]) },
    { "training.batch_size": pick([1, 2, 3, "all"]) },
    { "training.batch_size": pick([1, "all"]) },
    { "training.optimizer": pick(["sgd", "adam"]) },
    { "training.shuffle": pick([true, false]) },
    { "weights.0.0.1": pick([-1, 0.25]) },
    { "network.layers.0.size": pick([1, 2, 3]) },
    { "data.preset": pick(["and", "xor"]) },
    { "data.inputs": [...data.inputs, [0.5, 0.5]], "data.targets": [...data.targets, [1]] },
    { "data.inputs": data.inputs.slice(0, 3), "data.targets": data.targets.slice(0, 3) },
  ]);
}

async function mixUp(seed) {
  const pick = (items) => items[(seed = (seed * 48271) % (2 ** 31 - 1)) % items.length];
  await open(XOR);
  let model = new Model(await engine("view", XOR));
  let undos = [];
  /** What must be on screen once a pattern's last moment is, or between patterns. */
  let expected = model.now;

  const actions = {
    async edit() {
      const changes = changesFor(model.now, pick);
      undos.push([model.copy(), expected]);
      assert.ok(await edit(changes), notice.value?.text);
      await model.edit(changes);
      expected = model.now;
    },
    async next() {
      do await next();
      while (!finished.value);
      expected = await model.step();
    },
    async epoch() {
      await epoch();
      if (notice.value) undos.push([model.copy(), expected]); // It has replaced later edits.
      model.forgetFuture();
      do expected = await model.step();
      while (expected.state.pattern);
    },
    async back() {
      const wasWalking = !!walk.value;
      while (walk.value?.index) await back();
      await back();
      if (wasWalking) model.at--;
      expected = model.patterns[model.at - 1]?.after ?? model.now;
    },
    async rewind() {
      const all = [...model.patterns.map(({ before }) => before), model.head];
      assert.deepEqual([firstEpoch.value, lastEpoch.value], [0, model.head.state.epoch]);
      expected = pick(all.filter(({ state }) => !state.pattern));
      model.at = all.indexOf(expected);
      await rewind(expected.state.epoch);
    },
    async undo() {
      if (!undos.length) return;
      [model, expected] = undos.pop();
      await undo();
    },
    async reload() {
      const curve = json(measures.value);
      await reload(pick([IN_THE_BROWSER, IN_A_FILE]));
      assert.deepEqual(json(measures.value), curve);
      undos = [];
    },
  };
  const done = [];
  while (done.length < 40) {
    done.push(pick([...Object.keys(actions), "edit", "next", "next", "back"]));
    await actions[done.at(-1)]();
    assert.ok(!notice.value?.failed, notice.value?.text);
    assert.deepEqual(json(shown.value.experiment), expected, done.join(" "));
  }
}

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 4); seed++) {
  test(`edits, Next, Back, rewind, undo and reload agree with a plain list of patterns (seed ${seed})`, () =>
    mixUp(7919 * seed));
}

test("Back over an added row shows the pattern before it, and Next brings the row back", async () => {
  await open(XOR);
  await epoch(2);
  await edit({ "data.inputs.+4": [0.5, 0.5], "data.targets.+4": [1] });
  await back();
  const { epoch: count, pattern } = present.value.experiment.state;
  assert.deepEqual([count, pattern], [1, 3]);
  assert.match(notice.value.text, /before your edit/);
  await next();
  assert.equal(present.value.outline.training_rows, 5);
});

test("a large network keeps its timeline, in a past far smaller than its weights", async () => {
  await open({
    data: { preset: "moons" },
    network: { layers: [{ size: 100 }, { size: 100 }, { size: 1 }] },
  });
  await epoch();
  const first = json(present.value.experiment);
  await epoch();
  await edit({ "data.noise": 0.3, "training.optimizer": "adam" });
  await epoch();
  assert.ok(JSON.stringify(workNow().past).length < 2000);
  await reload();
  await rewind(1);
  assert.deepEqual(json(present.value.experiment), first);
});

test("a run that comes without its curve gets the same one again", async () => {
  await open(XOR);
  await epoch(5);
  const [curve, unedited] = [json(measures.value), present.value.experiment];
  await edit({ "training.rate": 2 });
  await epoch(3);
  const [longer, work] = [json(measures.value), workNow()];
  const [past] = shorterPasts(work.past, work);
  assert.equal(past.curve, undefined);
  for (const [given, wanted] of [
    [{ ...work, past }, longer],
    [uneditedRun(unedited, "ok"), curve],
  ]) {
    await open(json(given));
    await idle();
    const errors = (all) => all.map(({ epoch, error, weights }) => [epoch, error, weights]);
    assert.deepEqual(errors(measures.value), errors(wanted));
  }
});

test("a walked row, a picked weight and a diverged run come back", async () => {
  await open({
    ...XOR,
    network: { layers: [{ size: 1, activation: "linear" }] },
    training: { rate: 5 },
  });
  await epoch(1000);
  await tryRow({ inputs: [0.25, 0.75], targets: [1] });
  await next();
  focusWeight({ layer: 0, to: 0, from: 1 });
  const screen = () => json([walk.value.trace, walk.value.index, focus.value, shown.value.notes]);
  const before = screen();
  await reload();
  assert.deepEqual(screen(), before);
  assert.equal(shown.value.notes[0].code, "diverged");
});

test("a chosen row is walked to its update, and the run goes on as if it had not been", async () => {
  const runAfter = async (detour) => {
    await open({ ...XOR, training: { batch_size: 3, momentum: 0.5 } });
    await epoch(2);
    await step();
    await detour();
    await epoch(1);
    return json(shown.value.experiment.state);
  };
  const walked = await runAfter(async () => {
    await tryRow({ inputs: [0.25, 0.75] }, Infinity);
    assert.equal(walk.value.moments.at(-1).phase, "forward");
    await tryRow({ inputs: [0.25, 0.75], targets: [1] });
    await step();
    assert.equal(walk.value.moments[walk.value.index].phase, "update");
    assert.ok(walk.value.trace.layers[0].weight_changes[0][0]);
  });
  assert.deepEqual(walked, await runAfter(() => {}));
});

test("a damaged past costs only the past", async () => {
  await open(XOR);
  await epoch(2);
  const { past, ...experiment } = json(workNow());
  const faults = [{ edits: 1 }, { edits: [{}] }, { curve: [{ epoch: "a" }] }, { end: null }];
  for (const fault of [
    ...faults,
    { start: { "training.rate": -1 } },
    { checkpoints: [past.end] },
  ]) {
    assert.ok(await open({ ...experiment, past: { ...past, ...fault } }));
    assert.match(notice.value.text, /damaged/);
    assert.deepEqual(json(present.value.experiment.state), experiment.state);
  }
});

test("a large run travels once, and goes on to the same bits when the server forgets it", async () => {
  const inputs = Array.from({ length: 70 }, (_, row) =>
    Array.from({ length: 70 }, (_, i) => ((row * i) % 3 ? 0 : Math.sin(row + i))),
  );
  const start = {
    data: { inputs, targets: inputs.map((_, row) => [row % 2]) },
    network: { layers: [{ size: 60 }, { size: 1 }] },
    training: { optimizer: "adam", batch_size: 3 },
  };
  const [usual, sizes] = [globalThis.fetch, []];
  let forgets = false;
  globalThis.fetch = (address, request) => {
    sizes.push(request.body.length);
    const body = forgets ? request.body.replaceAll(/:"[0-9a-f]{64}"/g, ':"gone"') : request.body;
    return usual(address, { ...request, body });
  };
  await open(start);
  await epoch(1);
  await edit({ "data.title": "Mine" });
  assert.ok(sizes.slice(1).every((size) => size < 30_000));
  assert.equal(shown.value.experiment.data.inputs, inputs);
  forgets = true;
  await epoch(1);
  await reload();
  await next();
  globalThis.fetch = usual;
  const trained = await engine("epoch", start, { count: 2 });
  assert.deepEqual(json(present.value.experiment.state), trained.state);
  const stepped = await engine("step", trained);
  assert.deepEqual(json(walk.value.after.experiment.state), stepped.state);
  assert.deepEqual(json(shown.value.experiment.data.inputs), inputs);
});
