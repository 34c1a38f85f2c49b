/** What the mock model says: text, or a call of one of the agent's tools. */
export type Answer = { text: string } | { tool: string; input: Record<string, unknown> };

type Fields = Record<string, unknown>;

/** One vendor's streaming API, with just the events that its agents insist on. */
export interface Protocol {
  path: RegExp;
  /** The request's field that holds the conversation. */
  history: string;
  isToolResult: RegExp;
  events(answer: Answer, id: string): Fields[];
}

const anthropic: Protocol = {
  path: /^\/v1\/messages(\?|$)/,
  history: "messages",
  isToolResult: /"type":"tool_result"/,
  events(answer, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta, stop_reason] =
      "text" in answer
        ? [{ type: "text", text: "" }, { type: "text_delta", text: answer.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: answer.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(answer.input) },
            "tool_use",
          ];
    return [
      { type: "message_start", message: { id: `msg_${id}`, role: "assistant", model: "mock", content: [], usage } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

const responses: Protocol = {
  path: /^\/v1\/responses/,
  history: "input",
  isToolResult: /"type":"function_call_output"/,
  events(answer, id) {
    const item =
      "text" in answer
        ? { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text: answer.text }] }
        : { type: "function_call", call_id: `call_${id}`, name: answer.tool, arguments: JSON.stringify(answer.input) };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

const chatCompletions: Protocol = {
  path: /^\/v1\/chat\/completions/,
  history: "messages",
  isToolResult: /"role":"tool"/,
  events(answer, id) {
    const chunk = (delta: Fields, finish_reason: string | null) => ({
      id,
      object: "chat.completion.chunk",
      model: "mock",
      choices: [{ index: 0, delta, finish_reason }],
    });
    if ("text" in answer) return [chunk({ role: "assistant", content: answer.text }, null), chunk({}, "stop")];
    const call = { name: answer.tool, arguments: JSON.stringify(answer.input) };
    const tool_calls = [{ index: 0, id: `call_${id}`, type: "function", function: call }];
    return [chunk({ role: "assistant", tool_calls }, null), chunk({}, "tool_calls")];
  },
};

const gemini: Protocol = {
  path: /:streamGenerateContent/,
  history: "contents",
  isToolResult: /"functionResponse"/,
  events(answer) {
    const part = "text" in answer ? answer : { functionCall: { name: answer.tool, args: answer.input } };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

export const PROTOCOLS = [anthropic, responses, chatCompletions, gemini];
