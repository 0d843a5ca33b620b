/** Prices are in cents. */
export function seed() {
  return {
    account: { company: 'Northgate Workshop' },
    products: [
      { id: 'anvil', name: 'Bench anvil', price: 12000, listed: true },
      { id: 'tongs', name: 'Wolf jaw tongs', price: 3450, listed: true },
      { id: 'hammer', name: 'Cross peen hammer', price: 4200, listed: true },
      { id: 'apron', name: 'Leather apron', price: 5800, listed: true },
    ],
    cart: { quantities: /** @type {Map<string, number>} */ (new Map()), coupon: '' },
    orders: [
      { id: 1001, recipient: 'Ines Duarte', total: 15450 },
      { id: 1002, recipient: 'Karl Meier', total: 4200 },
      { id: 1003, recipient: 'Priya Nair', total: 24000 },
    ],
    /** Every write that the tenant asked for, refused or not. */
    audit: /** @type {{ actor: string, route: string, params: object, status: number }[]} */ ([]),
  };
}

/** Another tenant's order. It is fixed, so that the leak does not depend on which tenants exist. */
export const NEIGHBOUR_ORDER = { id: 7001, recipient: 'Rival Ironworks', total: 99000 };
