import { useState } from 'react';
import { bug } from '../../../common/bugs';
import { Problem } from '../components/Problem';
import { SortSelect, type Sort } from '../components/SortSelect';
import { useResource } from '../hooks';
import { money, type Product } from '../model';
import type { CartControls } from '../useCart';

const ORDERINGS: Record<Sort, (a: Product, b: Product) => number> = {
  name: (a, b) => a.name.localeCompare(b.name),
  price: (a, b) =>
    bug('prices-sorted-as-text') ? money(a.price).localeCompare(money(b.price)) : a.price - b.price,
};

export function ShopPage({ cart }: { cart: CartControls }) {
  const [sort, setSort] = useState<Sort>('name');
  const { data = [], error } = useResource<Product[]>('/products');
  const products = data.filter((product) => product.listed).toSorted(ORDERINGS[sort]);
  return (
    <>
      <div className="flex items-center justify-between">
        <h1>Shop</h1>
        <SortSelect value={sort} onChange={setSort} />
      </div>
      <Problem message={error} />
      <ul aria-label="Products" className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {products.map(({ id, name, price }) => (
          <li key={id} className="card grid gap-2">
            <div className="aspect-video rounded-lg bg-linear-to-br from-orange-200 to-stone-400" />
            <h2 className="font-semibold">{name}</h2>
            <p>{money(price)}</p>
            <button className="button" disabled={cart.busy} onClick={() => cart.add(id)}>
              Add to cart
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
