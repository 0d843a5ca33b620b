interface WasmImport {
  module: string;
  name: string;
  kind: string;
  /** The type of a global's value. */
  content: string | null;
}

interface WasmModule {
  handle: number;
  imports: WasmImport[];
  exports: { name: string; kind: string }[];
}

interface Native {
  wasmRelease(): void;
  wasmValidate(bytes: any): boolean;
  wasmCompile(bytes: any): WasmModule;
  wasmCustomSections(module: number, name: string): Uint8Array[];
  wasmInstantiate(module: number, imports: (Function | number)[]): number[];
  wasmCall(handle: number, ...args: any[]): any;
  wasmArity(handle: number): number;

  wasmMemory(initial: number, maximum?: number): number;
  wasmBuffer(memory: number): ArrayBuffer;
  wasmGrowMemory(memory: number, pages: number): number;
  wasmTable(ofFunctions: boolean, initial: number, maximum: number | undefined, value: any): number;
  wasmTableLength(table: number): number;
  wasmGrowTable(table: number, count: number, value: any): number;
  wasmTableGet(table: number, index: number): any;
  wasmTableSet(table: number, index: number, value: any): void;
  wasmGlobal(type: string, mutable: boolean, value: any): number;
  wasmGlobalGet(global: number): any;
  wasmGlobalSet(global: number, value: any): void;
}
