// A scripted model on a loopback port, in the streaming protocols of Anthropic, OpenAI and Google.
// A request that offers tools takes the script's next step, and any other gets a fixed text.
import { once } from "node:events";
import { createServer } from "node:http";

let serial = 0;

function anthropic({ text, tool, input }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = tool
    ? [
        { type: "tool_use", id: `toolu_${++serial}`, name: tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text }];
  const message = { id: `msg_${++serial}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openai({ text, tool, namespace, input }) {
  const id = `item_${++serial}`;
  const item = tool
    ? { type: "function_call", id, call_id: `call_${serial}`, name: tool, namespace, arguments: JSON.stringify(input) }
    : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
  return [
    { type: "response.created", response: { id: `resp_${serial}` } },
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response: { id: `resp_${serial}` } },
  ];
}

function chatCompletions({ text, tool, input }) {
  const call = { index: 0, id: `call_${++serial}`, type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
  const delta = tool ? { tool_calls: [call] } : { content: text };
  return [
    { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }] },
  ];
}

function google({ text, tool, input }) {
  const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
  return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }];
}

const PROTOCOLS = [
  [/\/v1\/messages(\?|$)/, anthropic],
  [/\/v1\/responses/, openai],
  [/\/v1\/chat\/completions/, chatCompletions],
  [/:streamGenerateContent/, google],
];

/** Push steps to `script`. `requests` collects the bodies that took one. */
export async function startModel(port) {
  const model = { script: [], requests: [] };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const [, events] = PROTOCOLS.find(([path]) => path.test(request.url)) ?? [];
    if (!events || request.method !== "POST") {
      response.writeHead(404).end("{}");
      return;
    }
    const scripted = JSON.parse(body).tools?.length > 0;
    if (scripted) model.requests.push(body);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events((scripted && model.script.shift()) || { text: "Noted." })) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(port, "127.0.0.1").unref(), "listening");
  return model;
}
