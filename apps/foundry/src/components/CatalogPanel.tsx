import * as Switch from '@radix-ui/react-switch';
import { api } from '../../../common/api';
import { useAction, useResource } from '../hooks';
import type { Product } from '../model';
import { Problem } from './Problem';

export function CatalogPanel() {
  const products = useResource<Product[]>('/products');
  const { busy, error, run } = useAction();

  async function setListed(id: string, listed: boolean) {
    const saved = await api<Product>('PATCH', `/products/${id}`, { listed });
    products.set((all) => all?.map((product) => (product.id === id ? saved : product)));
  }

  return (
    <>
      <Problem message={error || products.error} />
      <ul className="divide-y divide-stone-200">
        {products.data?.map(({ id, name, listed }) => (
          <li key={id} className="flex items-center gap-4 py-3">
            <span className="flex-1">{name}</span>
            <span>{listed ? 'On sale' : 'Hidden'}</span>
            <Switch.Root
              aria-label={`List ${name}`}
              checked={listed}
              disabled={busy}
              onCheckedChange={(value) => run(() => setListed(id, value))}
              className="h-6 w-11 rounded-full bg-stone-300 data-[state=checked]:bg-orange-700"
            >
              <Switch.Thumb className="block size-5 translate-x-0.5 rounded-full bg-white transition-transform data-[state=checked]:translate-x-5.5" />
            </Switch.Root>
          </li>
        ))}
      </ul>
    </>
  );
}
