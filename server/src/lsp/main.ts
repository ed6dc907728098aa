// The server's entry point: loading it starts the server.
import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server";

serve(createConnection());
