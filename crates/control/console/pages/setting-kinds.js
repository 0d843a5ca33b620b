// What an admin can set by name, and the fields of each kind. The API has further fields, which an edit keeps.

/** @import { Setting } from '../types.js' */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} label
 * @property {'text' | 'url' | 'password' | 'lines' | 'code' | string[]} type Or its choices.
 * @property {boolean} [isOptional]
 * @property {string} [hint]
 */

/** @typedef {{ path: string, noun: string, purpose: string, entries: Entry[], summary(setting: Setting): string }} Kind */

/** @type {Kind[]} */
export const KINDS = [
  {
    path: 'environments',
    noun: 'environment',
    purpose: 'An environment names an address of your app, so that jobs need not spell it out.',
    entries: [
      { name: 'base_url', label: 'Base URL', type: 'url' },
      {
        name: 'allow',
        label: 'Other origins',
        type: 'lines',
        isOptional: true,
        hint: 'That pages may reach, one a line.',
      },
      {
        name: 'policy',
        label: 'Policy',
        type: 'text',
        isOptional: true,
        hint: 'The name of one that holds for every run here.',
      },
    ],
    summary: (setting) => setting.base_url,
  },
  {
    path: 'planners',
    noun: 'planner',
    purpose: 'A planner is a model that turns a goal in prose into plain steps.',
    entries: [
      { name: 'provider', label: 'Provider', type: ['anthropic', 'openai', 'gemini', 'openai-compatible'] },
      { name: 'model', label: 'Model', type: 'text' },
      { name: 'base_url', label: 'Base URL', type: 'url', isOptional: true, hint: 'If it is not the provider’s own.' },
      {
        name: 'key_secret',
        label: 'Secret with its key',
        type: 'text',
        isOptional: true,
        hint: 'The name of one of your secrets.',
      },
    ],
    summary: ({ provider, model }) => `${provider}: ${model}`,
  },
  {
    path: 'policies',
    noun: 'policy',
    purpose: 'A policy says what a run may reach and change, and what needs a person’s approval.',
    entries: [{ name: 'text', label: 'Run contract', type: 'code', hint: 'In TOML.' }],
    summary: ({ text }) => text.replace(/\s+/g, ' '),
  },
  {
    path: 'secrets',
    noun: 'secret',
    purpose: 'A journey uses a secret as {{secret.name}}. Its value is never shown again.',
    entries: [
      { name: 'value', label: 'Value', type: 'password' },
      {
        name: 'origins',
        label: 'Origins',
        type: 'lines',
        isOptional: true,
        hint: 'Where it may be entered, one a line.',
      },
    ],
    summary: ({ origins }) => origins?.join(', ') ?? '',
  },
];
