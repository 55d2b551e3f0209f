/** Where uploaded documents are kept. A name is letters and digits, and is written only once. */
export interface Files {
  /** Resolves once the file would outlast a crash. */
  write(name: string, content: Buffer): Promise<void>;
  /** In bytes, or `undefined` if there is no such file. */
  sizeOf(name: string): Promise<number | undefined>;
  /** Holds no more than `size` bytes in memory, whatever has become of the file. */
  read(name: string, size: number): Promise<Buffer>;
}
