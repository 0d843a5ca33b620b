import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, NavLink, Outlet, RouterProvider } from 'react-router';
import Banner from './banner.jsx';
import './notice.css';
import Shelf from './shelf.jsx';
import Workbench from './workbench.jsx';

const layout = (
  <>
    <nav>
      <NavLink to="/">Shelf</NavLink> <NavLink to="/about">About</NavLink>
    </nav>
    <Banner />
    <p className="notice">Closed on Sunday</p>
    <Outlet />
    <Workbench />
  </>
);

const children = [
  { index: true, Component: Shelf },
  { path: 'about', lazy: () => import('./about.jsx'), HydrateFallback: () => null },
];

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <RouterProvider router={createBrowserRouter([{ element: layout, children }])} />
  </StrictMode>,
);
