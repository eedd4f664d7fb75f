/** The engine, which traer/web/build puts into the bundle. */
declare module 'traer_web.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
