import type { Requests } from "../../server/src/lsp/protocol";

export type Request = <M extends keyof Requests>(method: M, params: Requests[M][0]) => Promise<Requests[M][1]>;
