/** The package is a bundle of its own, which is read when this is first called. See esbuild.mjs. */
declare module "yaml?lazy" {
  import type * as yaml from "yaml";
  const load: () => typeof yaml;
  export default load;
}
