// As much of the module that Emscripten makes as the worker uses.

export type Node = {
  mode: number;
  /** Milliseconds. */
  mtime: number;
  usedBytes: number;
  /** A folder's entries, or a file's bytes. */
  contents: Record<string, Node> | Uint8Array | null;
  stream_ops: {
    read(stream: unknown, heap: Int8Array, offset: number, length: number, position: number): number;
    write(): number;
  };
};

export type FileSystem = {
  ErrnoError: new (errno: number) => Error;
  analyzePath(path: string): { object: Node | null };
  create(path: string): Node;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rmdir(path: string): void;
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
};

export type Editor = {
  ENV: Record<string, string>;
  FS: FileSystem;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
  };
  ccall(name: string, result: "string", types: ["string"], values: [string]): string;
};

export default function createEditor(settings: {
  threads: number;
  wasmMemory: WebAssembly.Memory;
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, program: WebAssembly.Module) => void,
  ): void;
  preRun: ((editor: Editor) => void)[];
}): Promise<Editor>;
