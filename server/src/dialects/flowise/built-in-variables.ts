export const COMMON_VARIABLES = {
  question: "The user's message",
  chat_history: "The conversation so far",
  file_attachment: "The files that the user attached",
  "$vars.": "A variable of the workspace",
  "$flow.": "The session, the chat and the flow's state",
};

export const AGENTFLOW_VARIABLES = {
  ...COMMON_VARIABLES,
  "$form.": "A field of the starting form",
  "$webhook.": "The request that started the run",
  $iteration: "The current item of the iteration",
  output: "This node's own result, when it updates the state",
  loop_count: "How often the loop has run",
  current_date_time: "The date and time",
  runtime_messages_length: "The number of messages in this run",
};
