import { CssBaseline, ThemeProvider, createTheme } from '@mui/material';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider, createBrowserRouter } from 'react-router';
import { Shell } from './components/Shell';
import { DashboardPage } from './pages/DashboardPage';
import { ForgotPage } from './pages/ForgotPage';
import { LoginPage } from './pages/LoginPage';
import { ProjectsPage } from './pages/ProjectsPage';
import { ResetPage } from './pages/ResetPage';

const theme = createTheme({ palette: { primary: { main: '#28527a' }, background: { default: '#f4f6f9' } } });
const queryClient = new QueryClient();
const router = createBrowserRouter([
  { path: '/login', Component: LoginPage },
  { path: '/forgot', Component: ForgotPage },
  { path: '/reset', Component: ResetPage },
  {
    Component: Shell,
    children: [
      { index: true, Component: DashboardPage },
      { path: 'projects', Component: ProjectsPage },
      {
        path: 'projects/:id',
        lazy: async () => ({ Component: (await import('./pages/ProjectPage')).ProjectPage }),
      },
    ],
  },
]);

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <ThemeProvider theme={theme}>
      <CssBaseline />
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </ThemeProvider>
  </StrictMode>,
);
