// Such imports are compiled by `shapeModule` and `tableModule` in esbuild.mjs.
declare module "*?shape" {
  // eslint-disable-next-line @typescript-eslint/consistent-type-imports -- an ambient module has no relative imports
  const shape: import("./shape").Shape;
  export default shape;
}

declare module "*?table" {
  const load: () => unknown;
  export default load;
}
