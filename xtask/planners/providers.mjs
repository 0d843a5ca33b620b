// Each provider's side of a call: its answers, its SDK's types for them, and the same call through that SDK.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';

export const MODEL = 'model-1';
export const KEY = 'key-1';

/** Every answer counts 1,000 tokens in, of which 600 were cached, and 50 out. @typedef {'cut off' | 'declined' | { tool: string, input: object, id: string }} Turn */

/**
 * @typedef {object} Provider
 * @property {string} prefix What its base URL ends in.
 * @property {string[]} headers Those that have to equal its SDK's.
 * @property {[string, string]} types Of a request and of an answer.
 * @property {(turn: Turn) => object} answer
 * @property {(baseURL: string, body: any) => Promise<unknown>} send
 */

/** @type {Provider} */
const openai = {
  prefix: '/v1',
  headers: ['authorization'],
  types: ['OpenAI.Responses.ResponseCreateParamsNonStreaming', "Omit<OpenAI.Responses.Response, 'output_text'>"],
  answer(turn) {
    const thought = { type: 'reasoning', id: 'rs_1', summary: [{ type: 'summary_text', text: '' }] };
    const output = [/** @type {object} */ ({ ...thought, encrypted_content: 'signed' })];
    if (turn === 'declined') {
      const content = [{ type: 'refusal', refusal: 'No' }];
      output.push({ type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', content });
    } else if (turn !== 'cut off') {
      output.push({ type: 'function_call', call_id: turn.id, name: turn.tool, arguments: JSON.stringify(turn.input) });
    }
    const unset = ['access_programs', 'error', 'instructions', 'metadata', 'temperature', 'top_p'];
    return {
      ...Object.fromEntries(unset.map((name) => [name, /** @type {null} */ (null)])),
      ...{ id: 'resp_1', object: 'response', created_at: 1, model: MODEL, output },
      ...{ parallel_tool_calls: true, tool_choice: 'required', tools: [] },
      status: turn === 'cut off' ? 'incomplete' : 'completed',
      incomplete_details: turn === 'cut off' ? { reason: 'max_output_tokens' } : null,
      usage: {
        ...{ input_tokens: 1000, output_tokens: 50, total_tokens: 1050 },
        input_tokens_details: { cached_tokens: 600, cache_write_tokens: 0 },
        output_tokens_details: { reasoning_tokens: 30 },
      },
    };
  },
  send: (baseURL, body) => new OpenAI({ baseURL, apiKey: KEY }).responses.create(body),
};

/** @type {Provider} */
const compatible = {
  prefix: '/v1',
  headers: ['authorization'],
  types: ['OpenAI.ChatCompletionCreateParamsNonStreaming', 'OpenAI.ChatCompletion'],
  answer(turn) {
    const calls = (typeof turn === 'string' ? [] : [turn]).map(({ id, tool, input }) => {
      return { id, type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
    });
    const message = { role: 'assistant', content: '', refusal: turn === 'declined' ? 'No' : null, tool_calls: calls };
    const ending = turn === 'cut off' ? 'length' : turn === 'declined' ? 'stop' : 'tool_calls';
    return {
      ...{ id: 'chat_1', object: 'chat.completion', created: 1, model: MODEL },
      choices: [{ index: 0, logprobs: null, finish_reason: ending, message }],
      usage: {
        ...{ prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 },
        prompt_tokens_details: { cached_tokens: 600 },
      },
    };
  },
  send: (baseURL, body) => new OpenAI({ baseURL, apiKey: KEY }).chat.completions.create(body),
};

/** @type {Provider} */
const anthropic = {
  prefix: '',
  headers: ['authorization', 'x-api-key', 'anthropic-version'],
  types: ['Anthropic.MessageCreateParamsNonStreaming', 'Anthropic.Message'],
  answer(turn) {
    const calls = (typeof turn === 'string' ? [] : [turn]).map(({ id, tool, input }) => {
      return { type: 'tool_use', id, name: tool, input, caller: { type: 'direct' } };
    });
    const unset = [
      'cache_creation',
      'inference_geo',
      'output_tokens_details',
      'server_tool_use',
      'service_tier',
      'speed',
    ];
    return {
      ...{ id: 'msg_1', type: 'message', role: 'assistant', model: MODEL },
      ...{ container: null, diagnostics: null, stop_sequence: null },
      content: [{ type: 'thinking', thinking: 'Hm', signature: 'signed' }, ...calls],
      stop_reason: turn === 'cut off' ? 'max_tokens' : turn === 'declined' ? 'refusal' : 'tool_use',
      stop_details: turn === 'declined' ? { type: 'refusal', category: null, explanation: 'No' } : null,
      usage: {
        ...Object.fromEntries(unset.map((name) => [name, /** @type {null} */ (null)])),
        ...{ input_tokens: 300, cache_read_input_tokens: 600, cache_creation_input_tokens: 100, output_tokens: 50 },
      },
    };
  },
  send: (baseURL, body) => new Anthropic({ baseURL, apiKey: KEY }).messages.create(body),
};

/** @type {Provider} */
const gemini = {
  prefix: '',
  headers: ['x-goog-api-key'],
  types: ['Wire<GeminiRequest>', 'Wire<Partial<Gemini.GenerateContentResponse>>'],
  answer(turn) {
    const parts = (typeof turn === 'string' ? [] : [turn]).map(({ id, tool, input }) => {
      return { functionCall: { id, name: tool, args: input }, thoughtSignature: 'signed' };
    });
    const finishReason = turn === 'cut off' ? 'MAX_TOKENS' : turn === 'declined' ? 'SAFETY' : 'STOP';
    return {
      candidates: [{ content: { role: 'model', parts }, finishReason }],
      usageMetadata: {
        ...{ promptTokenCount: 1000, cachedContentTokenCount: 600 },
        ...{ candidatesTokenCount: 20, thoughtsTokenCount: 30 },
      },
    };
  },
  send(baseUrl, { contents, generationConfig, ...rest }) {
    const sdk = new GoogleGenAI({ apiKey: KEY, vertexai: false, httpOptions: { baseUrl } });
    return sdk.models.generateContent({ model: MODEL, contents, config: { ...generationConfig, ...rest } });
  },
};

export const PROVIDERS = { openai, anthropic, gemini, 'openai-compatible': compatible };

/** What the names in `types` need. Gemini's SDK has enums where the wire has strings, and no type for a whole body. */
export const PRELUDE = `
import type Anthropic from '@anthropic-ai/sdk';
import type * as Gemini from '@google/genai';
import type OpenAI from 'openai';
type Wire<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: Wire<T[K]> } : T;
type GeminiRequest = {
  contents: Gemini.Content[];
  systemInstruction: Gemini.Content;
  tools: Gemini.Tool[];
  toolConfig: Gemini.ToolConfig;
  generationConfig: Gemini.GenerationConfig;
};
`;
