import { HttpError } from '../http.mjs';
import { byId, requiredText } from '../input.mjs';
import { cartRoutes } from './cart.mjs';
import { offerRoutes } from './offers.mjs';
import { NEIGHBOUR_ORDER, seed } from './seed.mjs';

/** @typedef {import('../types.js').Routes<ReturnType<typeof seed>>} Routes */

/** @type {Routes} */
const routes = {
  ...cartRoutes,
  ...offerRoutes,
  'GET /api/products': ({ data }) => ({ json: data.products }),
  'PATCH /api/products/:id': ({ data, params, body }) => ({
    json: Object.assign(byId(data.products, params.id), { listed: body.listed === true }),
  }),
  'GET /api/orders': ({ data, bug }) => ({
    json: bug('tenant-leak') ? [...data.orders, NEIGHBOUR_ORDER] : data.orders,
  }),
  'GET /api/account': ({ data }) => ({ json: data.account }),
  'PATCH /api/account': ({ data, body }) => ({
    json: Object.assign(data.account, { company: requiredText(body.company, 'Company') }),
  }),
  'GET /api/audit': ({ data }) => ({ json: data.audit }),
};

/**
 * @param {string} route
 * @param {Routes[string]} handler
 * @returns {Routes[string]}
 */
function audited(route, handler) {
  if (route.startsWith('GET ')) return handler;
  return (call) => {
    const entry = { actor: call.user.email, route, params: call.params, status: 500 };
    call.data.audit.push(entry);
    try {
      const reply = handler(call);
      entry.status = reply.status ?? 200;
      return reply;
    } catch (error) {
      if (error instanceof HttpError) entry.status = error.status;
      throw error;
    }
  };
}

export default {
  seed,
  routes: Object.fromEntries(
    Object.entries(routes).map(([route, handler]) => [route, audited(route, handler)]),
  ),
};
