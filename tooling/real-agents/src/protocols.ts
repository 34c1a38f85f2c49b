/** What the mock model says: text, or a call of one of the agent's tools. */
export type Answer = { text: string } | { tool: string; namespace?: string; input: Record<string, unknown> };

type Fields = Record<string, unknown>;

/** The tokens that the mock reports for each answer. Only Anthropic's API counts the writes to its cache apart. */
export const TOKENS = { input: 1200, output: 50, cacheRead: 4000, cacheWrite: 300 };
const PROMPT_TOKENS = TOKENS.input + TOKENS.cacheRead;
const TOTAL_TOKENS = PROMPT_TOKENS + TOKENS.output;

/** One vendor's streaming API, with just the events that its agents insist on. */
export interface Protocol {
  path: RegExp;
  /** The request's field that holds the conversation. */
  history: string;
  isToolResult: RegExp;
  events(answer: Answer, id: string, model: string): Fields[];
}

const anthropic: Protocol = {
  path: /^\/v1\/messages(\?|$)/,
  history: "messages",
  isToolResult: /"type":"tool_result"/,
  events(answer, id, model) {
    const usage = {
      input_tokens: TOKENS.input,
      output_tokens: TOKENS.output,
      cache_read_input_tokens: TOKENS.cacheRead,
      cache_creation_input_tokens: TOKENS.cacheWrite,
    };
    const [content_block, delta, stop_reason] =
      "text" in answer
        ? [{ type: "text", text: "" }, { type: "text_delta", text: answer.text }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: answer.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(answer.input) },
            "tool_use",
          ];
    return [
      { type: "message_start", message: { id: `msg_${id}`, role: "assistant", model, content: [], usage } },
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
        : {
            type: "function_call",
            call_id: `call_${id}`,
            name: answer.tool,
            namespace: answer.namespace,
            arguments: JSON.stringify(answer.input),
          };
    const usage = {
      input_tokens: PROMPT_TOKENS,
      input_tokens_details: { cached_tokens: TOKENS.cacheRead },
      output_tokens: TOKENS.output,
      total_tokens: TOTAL_TOKENS,
    };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

const chatCompletions: Protocol = {
  path: /^\/v1\/chat\/completions/,
  history: "messages",
  isToolResult: /"role":"tool"/,
  events(answer, id, model) {
    const usage = {
      prompt_tokens: PROMPT_TOKENS,
      prompt_tokens_details: { cached_tokens: TOKENS.cacheRead },
      completion_tokens: TOKENS.output,
      total_tokens: TOTAL_TOKENS,
    };
    const chunk = (delta: Fields, finish_reason: string | null) => ({
      id,
      object: "chat.completion.chunk",
      model,
      choices: [{ index: 0, delta, finish_reason }],
      usage: finish_reason ? usage : undefined,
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
    const usageMetadata = {
      promptTokenCount: PROMPT_TOKENS,
      cachedContentTokenCount: TOKENS.cacheRead,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOTAL_TOKENS,
    };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
  },
};

export const PROTOCOLS = [anthropic, responses, chatCompletions, gemini];
