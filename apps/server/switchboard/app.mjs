import { byId, matches, oneOf, requiredText, uploadedFile } from '../input.mjs';
import { seed } from './seed.mjs';

/** @typedef {ReturnType<typeof seed>} Data */

/**
 * @param {import('../types.js').Call<Data>} call
 * @param {string} author
 * @param {string} text
 */
function addMessage({ data, params, publish }, author, text) {
  const conversation = byId(data.conversations, params.id);
  conversation.messages.push({ id: conversation.messages.length + 1, author, text });
  publish({ type: 'message', conversationId: conversation.id });
  return { status: 201 };
}

/** @type {import('../types.js').Routes<Data>} */
const routes = {
  'GET /api/conversations': ({ data, query }) => ({
    json: data.conversations.filter(({ subject }) => matches(subject, query.get('q'))),
  }),
  'GET /api/conversations/:id': ({ data, params }) => ({ json: byId(data.conversations, params.id) }),
  'GET /api/conversations/:id/customer': ({ data, params }) => {
    const { customer, plan } = byId(data.conversations, params.id);
    return { json: { name: customer, plan } };
  },
  'PATCH /api/conversations/:id': ({ data, params, body, bug, publish }) => {
    const stored = byId(data.conversations, params.id);
    const status = oneOf(body.status ?? stored.status, ['Open', 'Closed']);
    const assignee = oneOf(body.assignee ?? stored.assignee, ['Nobody', 'Ada Okafor', 'Ben Lindqvist']);
    Object.assign(stored, bug('assignee-not-saved') ? { status } : { status, assignee });
    publish({ type: 'changed', conversationId: stored.id });
    return { json: stored };
  },
  'POST /api/conversations/:id/messages': (call) =>
    addMessage(call, call.user.name, requiredText(call.body.text, 'A reply')),
  'POST /api/conversations/:id/attachments': (call) => {
    const { name, size } = uploadedFile(call.body.file);
    return addMessage(call, call.user.name, `Attached ${name} (${size} bytes)`);
  },
  // Stands in for the mail gateway, so that one browser can watch a customer write in.
  'POST /api/conversations/:id/inbound': (call) => {
    const publish = call.bug('lost-socket-update') ? () => {} : call.publish;
    return addMessage(
      { ...call, publish },
      byId(call.data.conversations, call.params.id).customer,
      'Is there any news?',
    );
  },
  'DELETE /api/logins': ({ revokeLogins }) => {
    revokeLogins();
    return { json: null };
  },
};

export default { seed, routes, loginMinutes: 30 };
