// UTF-8, without TextEncoder and TextDecoder, which jsdom lacks.
import utf8 from '@protobufjs/utf8';

export function encode(text: string): Uint8Array {
  const bytes = new Uint8Array(utf8.length(text));
  utf8.write(text, bytes, 0);
  return bytes;
}

export function decode(bytes: Uint8Array): string {
  return utf8.read(bytes, 0, bytes.length);
}
