// Runs an agentflow on Flowise down every branch, and tells from what the server reports whether it ran as drawn.
import { randomUUID } from "node:crypto";

/** Every combination of a branch for each decision, as a question and the answers to give when the run pauses. */
function scenariosOf({ nodes }) {
  let scenarios = [{ question: "hello", answers: [] }];
  for (const node of nodes) {
    const tokens = node.data.inputs.conditions?.map(({ value2 }) => value2);
    if (tokens)
      scenarios = scenarios.flatMap((each) => [
        each,
        ...tokens.map((token) => ({ ...each, question: `${each.question} ${token}` })),
      ]);
    if (node.data.inputs.humanInputDescription) {
      scenarios = scenarios.flatMap((each) =>
        ["proceed", "reject"].map((type) => ({ ...each, answers: { ...each.answers, [node.id]: type } })),
      );
    }
  }
  return scenarios;
}

const MAX_PAUSES = 10;

/** For each scenario, the server's refusal or the steps that it took. */
export async function runFlow({ call }, text, type = "AGENTFLOW") {
  const { id } = await call("/chatflows", { name: "test", type, deployed: true, flowData: text });
  const results = [];
  for (const { question, answers } of scenariosOf(JSON.parse(text))) {
    const chatId = randomUUID();
    const predict = (more) => call(`/internal-prediction/${id}`, { question, chatId, ...more });
    let reply = await predict();
    for (let pauses = 0; reply.agentFlowExecutedData?.at(-1).status === "STOPPED" && pauses < MAX_PAUSES; pauses++) {
      const startNodeId = reply.agentFlowExecutedData.at(-1).nodeId;
      reply = await predict({ humanInput: { type: answers[startNodeId], startNodeId } });
    }
    const steps = reply.agentFlowExecutedData?.map(({ nodeId, data: { output, parentNodeId, iterationIndex } }) => ({
      id: nodeId,
      content: output?.content,
      tested: output?.conditions?.[0]?.value1,
      branch: output?.conditions?.findIndex(({ isFulfilled }) => isFulfilled),
      jump: output?.nodeID,
      item: parentNodeId && `${parentNodeId} ${iterationIndex}`,
    }));
    results.push(reply.statusCode ? { refusal: reply.message } : { steps, text: reply.text });
  }
  return results;
}

/** The first way in which the runs departed from the drawing, or nothing. */
export function misrunIn(text, results) {
  const flow = JSON.parse(text);
  if (results.some(({ refusal }) => refusal)) return "refused or failed";
  const steps = results.flatMap((result) => result.steps);
  if (steps.some(({ content }) => content?.includes("Error in iteration"))) return "refused or failed";
  if (steps.some(({ content, tested }) => `${content}${tested}`.includes("{{"))) return "braces passed on as text";
  if (!flow.nodes.every((node) => steps.some(({ id }) => id === node.id))) return "a node never ran";
  return results.map((result) => misorderIn(flow, result.steps)).find(Boolean);
}

function misorderIn({ nodes, edges }, steps) {
  const nodeOf = (id) => nodes.find((node) => node.id === id);
  const follows = (edge, step) =>
    edge.source === step.id && (step.branch === undefined || edge.sourceHandle.endsWith(`-${step.branch}`));
  for (const [index, step] of steps.entries()) {
    const node = nodeOf(step.id);
    const [before, after] = [steps.slice(0, index), steps.slice(index + 1)].map((part) =>
      part.filter(({ item }) => item === step.item),
    );
    const incoming = edges.filter(({ target }) => target === step.id);
    if (node.parentNode && !step.item) return "a node ran outside its iteration";
    const isCalled = before.some((each) => each.jump === step.id || incoming.some((edge) => follows(edge, each)));
    if (incoming.length > 0 && !isCalled) return "a node ran on a branch that was not taken";
    const jumps = steps.slice(0, index).filter(({ jump }) => jump);
    const iterationRuns = step.item ? steps.slice(0, index).filter(({ id }) => id === node.parentNode).length : 0;
    if (before.filter(({ id }) => id === step.id).length > (step.item ? iterationRuns : jumps.length))
      return "a node ran twice";
    if (step.jump && !before.some(({ id }) => id === step.id) && !after.some(({ id }) => id === step.jump))
      return "a loop did not go back";

    for (const edge of edges.filter((each) => follows(each, step) && !after.some(({ id }) => id === each.target))) {
      // A node that needs several inputs may rightly wait for one on a branch that was not taken.
      const needed = edges.filter(({ target }) => target === edge.target);
      if (needed.every((each) => [...before, step, ...after].some((other) => follows(each, other))))
        return "a node was left waiting";
      if (step.branch !== undefined && needed.every(({ source }) => source === step.id))
        return "a branch that was taken did not run";
    }
  }
  return undefined;
}
