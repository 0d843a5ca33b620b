import * as Menu from '@radix-ui/react-dropdown-menu';
import { NavLink } from 'react-router';
import { api, type User } from '../../../common/api';
import { useAction } from '../hooks';
import type { Cart } from '../model';
import { Problem } from './Problem';

export function Header({ user, cart }: { user: User; cart?: Cart }) {
  const { error, run } = useAction();
  const count = cart?.lines.reduce((sum, line) => sum + line.quantity, 0);
  const signOut = () =>
    run(async () => {
      await api('POST', '/logout');
      location.assign('/');
    });
  return (
    <header className="sticky top-0 flex items-center gap-8 bg-stone-900 px-6 py-4 text-white">
      <strong className="text-orange-400">Foundry</strong>
      <nav className="flex flex-1 gap-5 [&_.active]:underline">
        <NavLink to="/">Shop</NavLink>
        <NavLink to="/cart">Cart{cart && ` (${count})`}</NavLink>
        <NavLink to="/admin">Admin</NavLink>
      </nav>
      <Problem message={error} />
      <Menu.Root>
        <Menu.Trigger>{user.name}</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content className="popup" align="end" sideOffset={6}>
            <Menu.Item className="popup-item" onSelect={signOut}>
              Sign out
            </Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
    </header>
  );
}
