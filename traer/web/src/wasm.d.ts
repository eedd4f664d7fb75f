/** The engine, packed with LZMA, which traer/web/build puts into the bundle. */
declare module 'engine.lzma' {
  const packed: Uint8Array;
  export default packed;
}

declare module 'lzma1' {
  export function decompress(packed: Uint8Array): Uint8Array<ArrayBuffer>;
}

declare module '@protobufjs/utf8' {
  const utf8: {
    length(text: string): number;
    read(bytes: Uint8Array, start: number, end: number): string;
    write(text: string, bytes: Uint8Array, start: number): number;
  };
  export default utf8;
}
