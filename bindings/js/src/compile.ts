/** The module itself, from whatever `initSync` was given. */
export function compile(wasm: unknown, file: string): WebAssembly.Module {
  // The tag, unlike `instanceof`, holds for a value from another realm.
  const type = Object.prototype.toString.call(wasm);
  if (type === "[object WebAssembly.Module]") return wasm as WebAssembly.Module;
  if (type !== "[object ArrayBuffer]" && !ArrayBuffer.isView(wasm)) {
    throw new Error(`initSync takes the bytes of ${file}, or a WebAssembly.Module`);
  }
  return new WebAssembly.Module(wasm as BufferSource);
}
