// Makes the compiled module smaller, with Binaryen.

import binaryen from "binaryen";

/** The standard library's ways into a panic. None of them returns. */
const PANICS =
  /^_[RZ]\w*?(4core9panicking|slice_index_fail|slice_error_fail|(unwrap|expect)_failed|len_mismatch_fail|panic_on_ord_violation|panic_already_|panic_access_error|capacity_overflow|handle_alloc_error|raw_vec12handle_error)/;

/**
 * A panic ends in a trap, and has nowhere to print. So each becomes a trap at once, and the code that words its
 * message falls away. Every check that leads to one stays.
 */
function trapOnPanic(module) {
  const functions = Array.from({ length: module.getNumFunctions() }, (_, place) => module.getFunctionByIndex(place));
  for (const { name, params, results } of functions.map(binaryen.getFunctionInfo)) {
    if (!PANICS.test(name)) continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], module.unreachable());
  }
}

function emit(module) {
  module.runPasses(["memory-packing", "strip-debug", "strip-producers", "strip-target-features"]);
  if (!module.validate()) throw new Error("Binaryen made an invalid module");
  return Buffer.from(module.emitBinary());
}

/** Drops the names only, which is quick. */
export function strip(bytes) {
  return emit(binaryen.readBinary(bytes));
}

export function shrink(bytes) {
  const module = binaryen.readBinary(bytes);
  trapOnPanic(module);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // A hot loop loses its registers when its function is merged into a large caller.
  binaryen.setOneCallerInlineMaxSize(100);
  module.optimize();
  module.runPasses(["gufa-optimizing"]);
  module.optimize();
  return emit(module);
}
