import { HttpError } from '../http.mjs';
import { byId, oneOf, requiredText, wholeNumber } from '../input.mjs';

/** @typedef {ReturnType<typeof import('./seed.mjs').seed>} Data */
/** @typedef {import('../types.js').Call<Data>} Call */

/** @param {Call} call */
function ownCart({ data, params, user }) {
  if (params.tenant !== user.tenant) throw new HttpError(403, 'This cart belongs to another tenant');
  return data.cart;
}

/** @param {Call} call */
function priced(call) {
  const { quantities, coupon } = ownCart(call);
  const lines = [...quantities].map(([id, quantity]) => ({ ...byId(call.data.products, id), quantity }));
  const subtotal = lines.reduce(
    (sum, line) => sum + line.price * (call.bug('total-ignores-quantity') ? 1 : line.quantity),
    0,
  );
  const discount = coupon ? Math.round(subtotal / 10) : 0;
  return { lines, discount, total: subtotal - discount * (call.bug('discount-applied-twice') ? 2 : 1) };
}

/**
 * @param {string} postcode
 * @param {unknown} speed
 */
function shippingCost(postcode, speed) {
  const surcharge = oneOf(speed, ['standard', 'express']) === 'express' ? 1000 : 0;
  return /^\d{5}$/.test(postcode) ? (postcode.startsWith('9') ? 1200 : 600) + surcharge : null;
}

/** @type {import('../types.js').Routes<Data>} */
export const cartRoutes = {
  'GET /api/carts/:tenant': (call) => ({ json: priced(call) }),
  'POST /api/carts/:tenant/items/:id': (call) => {
    const { quantities } = ownCart(call);
    const { id } = byId(call.data.products, call.params.id);
    quantities.set(id, (quantities.get(id) ?? 0) + 1);
    return { json: priced(call) };
  },
  'PUT /api/carts/:tenant/items/:id': (call) => {
    const { quantities } = ownCart(call);
    const { id } = byId(call.data.products, call.params.id);
    const quantity = wholeNumber(call.body.quantity, 'Quantity');
    if (quantity) quantities.set(id, quantity);
    else quantities.delete(id);
    return { json: priced(call) };
  },
  'PUT /api/carts/:tenant/coupon': (call) => {
    if (call.body.code !== 'FORGE10') throw new HttpError(422, 'That coupon is not valid');
    ownCart(call).coupon = call.body.code;
    return { json: priced(call) };
  },
  'GET /api/shipping': ({ query }) => ({
    json: { cost: shippingCost(query.get('postcode') ?? '', query.get('speed')) },
  }),
  'POST /api/carts/:tenant/checkout': (call) => {
    const { data, body, bug } = call;
    const { lines, total } = priced(call);
    if (!lines.length) throw new HttpError(409, 'Your cart is empty');
    const shipping = shippingCost(String(body.postcode), body.speed);
    if (shipping === null && !bug('postcode-not-validated'))
      throw new HttpError(422, 'A postcode has five digits');
    const order = {
      id: 1001 + data.orders.length,
      recipient: requiredText(body.recipient, 'Recipient'),
      total: total + (shipping ?? 0),
    };
    data.orders.push(order);
    if (!bug('cart-survives-checkout')) data.cart = { quantities: new Map(), coupon: '' };
    return { status: 201, json: order };
  },
};
