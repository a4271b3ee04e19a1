// The module that Emscripten writes, as far as the page uses it. Its functions are those of ../exports.cpp.
export interface Wasm {
  HEAPU8: Uint8Array<ArrayBuffer>;
  ccall(name: string, result: "string" | null, types: string[], values: (string | number | boolean)[]): string;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  _web_axis(axis: number, value: number): void;
  _web_point(x: number, y: number): void;
  _web_wheel(notches: number): void;
  _web_look(x: number, y: number): void;
  _web_touch(right: number, forward: number): void;
  _web_focus(isFocused: boolean): void;
  _web_draw(width: number, height: number): number;
  _web_mix(pairs: number): number;
  _web_stride(): number;
  _web_sample_rate(): number;
  _web_magnification(screenHeight: number): number;
  _web_steers(): number;
  _web_is_idle(): number;
  _web_is_loading(): number;
}

export default function instantiate(options: { wasmBinary: ArrayBuffer }): Promise<Wasm>;
