import * as Tabs from '@radix-ui/react-tabs';
import { AccountPanel } from '../components/AccountPanel';
import { CatalogPanel } from '../components/CatalogPanel';
import { SalesPanel } from '../components/SalesPanel';

const PANELS = Object.entries({ Sales: SalesPanel, Catalog: CatalogPanel, Account: AccountPanel });

export function AdminPage() {
  return (
    <>
      <h1>Admin</h1>
      <Tabs.Root defaultValue="Sales">
        <Tabs.List className="mb-3 flex gap-2">
          {PANELS.map(([name]) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="border-orange-700 px-3 py-2 data-[state=active]:border-b-2"
            >
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {PANELS.map(([name, Panel]) => (
          <Tabs.Content key={name} value={name} className="card">
            <Panel />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </>
  );
}
