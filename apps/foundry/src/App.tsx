import { Route, Routes } from 'react-router';
import type { User } from '../../common/api';
import { Header } from './components/Header';
import { Problem } from './components/Problem';
import { useResource } from './hooks';
import { AdminPage } from './pages/AdminPage';
import { CartPage } from './pages/CartPage';
import { LoginPage } from './pages/LoginPage';
import { ShopPage } from './pages/ShopPage';
import { useCart } from './useCart';

function Store({ user }: { user: User }) {
  const cart = useCart(user.tenant);
  return (
    <>
      <Header user={user} cart={cart.contents} />
      <main className="mx-auto max-w-5xl space-y-4 p-6">
        <Problem message={cart.error} />
        <Routes>
          <Route path="/cart" element={<CartPage cart={cart} />} />
          <Route path="/admin" element={<AdminPage />} />
          <Route path="*" element={<ShopPage cart={cart} />} />
        </Routes>
      </main>
    </>
  );
}

export function App() {
  const me = useResource<User | null>('/me');
  if (me.data === undefined) return <Problem message={me.error} />;
  return me.data ? <Store user={me.data} /> : <LoginPage onSignedIn={me.set} />;
}
