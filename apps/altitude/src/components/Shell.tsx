import {
  AppBar,
  Button,
  Container,
  LinearProgress,
  Menu,
  MenuItem,
  Toolbar,
  Typography,
} from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, Navigate, Outlet } from 'react-router';
import { api, type User } from '../../../common/api';
import { Problem } from './Problem';

export function Shell() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const me = useQuery({ queryKey: ['me'], queryFn: () => api<User | null>('GET', '/me'), staleTime: 60_000 });
  const signOut = useMutation({
    mutationFn: () => api('POST', '/logout'),
    onSuccess: () => location.assign('/login'),
  });
  if (me.isPending) return <LinearProgress />;
  if (me.data === undefined) return <Problem error={me.error} />;
  if (!me.data) return <Navigate to="/login" replace />;
  return (
    <>
      <AppBar position="static">
        <Toolbar sx={{ gap: 1 }}>
          <Typography variant="h6" component="span" sx={{ mr: 3 }}>
            Altitude
          </Typography>
          <Button color="inherit" component={Link} to="/">
            Dashboard
          </Button>
          <Button color="inherit" component={Link} to="/projects">
            Projects
          </Button>
          <Button
            color="inherit"
            sx={{ ml: 'auto' }}
            aria-haspopup="menu"
            onClick={(event) => setAnchor(event.currentTarget)}
          >
            {me.data.name}
          </Button>
          <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
            <MenuItem onClick={() => signOut.mutate()}>Sign out</MenuItem>
          </Menu>
        </Toolbar>
      </AppBar>
      <Container component="main" sx={{ py: 3 }}>
        <Problem error={signOut.error} />
        <Outlet />
      </Container>
    </>
  );
}
