// What dist/mcp.js is: the server for agents, which `flowsift mcp` loads.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { version } from "../../../package.json";
import { FlowsiftError } from "../syntax/error";
import { registerTools } from "./tools";
import { Workspace } from "./workspace";

const INSTRUCTIONS =
  "These tools read and change the workflow files of node-graph editors, such as ComfyUI, Dify, Flowise, Langflow, n8n and RAGFlow. " +
  "Use them instead of reading or editing the JSON or YAML, which keeps many values in several places. " +
  "Call check to find the workflows and what is wrong in them, outline to read one, and edit to change it.";

/** Gives the reason if it cannot start. The errors of this bundle are not those of the command line's. */
export async function serve(folders: string[], catalogue?: string[]): Promise<string | undefined> {
  try {
    const server = new McpServer({ name: "flowsift", version }, { instructions: INSTRUCTIONS });
    registerTools(server, new Workspace(folders, catalogue));
    await server.connect(new StdioServerTransport());
    return undefined;
  } catch (error) {
    if (error instanceof FlowsiftError) return error.message;
    throw error;
  }
}
