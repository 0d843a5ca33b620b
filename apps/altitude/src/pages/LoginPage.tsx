import { Button, Link, TextField } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Link as RouterLink, useNavigate } from 'react-router';
import { api, type User } from '../../../common/api';
import { EntryForm } from '../components/EntryForm';

export function LoginPage() {
  const client = useQueryClient();
  const navigate = useNavigate();
  const signIn = useMutation({
    mutationFn: (form: FormData) => api<User>('POST', '/login', Object.fromEntries(form)),
    onSuccess: (user) => {
      client.setQueryData(['me'], user);
      navigate('/');
    },
  });
  return (
    <EntryForm title="Welcome to Altitude" error={signIn.error} onSubmit={signIn.mutate}>
      <TextField label="Email" name="email" type="email" autoFocus />
      <TextField label="Password" name="password" type="password" />
      <Button type="submit" variant="contained" disabled={signIn.isPending}>
        Sign in
      </Button>
      <Link component={RouterLink} to="/forgot">
        Forgot your password?
      </Link>
    </EntryForm>
  );
}
