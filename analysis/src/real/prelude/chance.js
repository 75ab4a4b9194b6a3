// The Chance group. Each function spends draws as the model's does, so one seed gives both the same numbers.
/* exported makeChance */

/** @param {number[]} draws The start of the model's stream. */
function makeChance(draws) {
  const native = Math.random;
  let used = 0;
  const random = () => draws[used++] ?? native();
  const unitExponential = () => -Math.log1p(-random());
  const unitNormal = () => Math.sqrt(2 * unitExponential()) * Math.cos(2 * Math.PI * random());
  const functions = {
    random,
    uniform: (lo, hi) => lo + (hi - lo) * random(),
    uniformInt: (lo, hi) => Math.ceil(lo) + Math.floor((Math.floor(hi) - Math.ceil(lo) + 1) * random()),
    exponential: (mean) => mean * unitExponential(),
    normal: (mean, sd) => mean + sd * unitNormal(),
    lognormal: (median, sigma) => median * Math.exp(sigma * unitNormal()),
    pareto: (min, shape) => min * Math.exp(unitExponential() / shape),
    choose: (items) => items[Math.floor(random() * items.length)],
  };

  /** @param {number | Record<string, any>} cost What `sim.busy` is given. */
  function draw(cost) {
    if (typeof cost === 'number') return cost;
    const { dist, ms, lo, hi, mean, sd, median, sigma, min, shape } = cost;
    if (dist === 'constant') return ms;
    return functions[dist.replace('_i', 'I')](lo ?? mean ?? median ?? min, hi ?? sd ?? sigma ?? shape);
  }

  return { functions, draw };
}
