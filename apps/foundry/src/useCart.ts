import { api } from '../../common/api';
import { useAction, useResource } from './hooks';
import type { Cart, Order } from './model';

export type CartControls = ReturnType<typeof useCart>;

export function useCart(tenant: string) {
  const path = `/carts/${tenant}`;
  const cart = useResource<Cart>(path);
  const { busy, error, run } = useAction();
  const change = (method: string, part: string, body?: object) =>
    run(async () => cart.set(await api<Cart>(method, path + part, body)));
  return {
    contents: cart.data,
    busy: busy || !cart.data,
    error: error || cart.error,
    add: (id: string) => change('POST', `/items/${id}`),
    setQuantity: (id: string, quantity: number) => change('PUT', `/items/${id}`, { quantity }),
    applyCoupon: (fields: object) => change('PUT', '/coupon', fields),
    async checkOut(fields: object) {
      const order = await api<Order>('POST', `${path}/checkout`, fields);
      await change('GET', '');
      return order;
    },
  };
}
