import { Button, Paper, Stack, TextField, Typography } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { api, type User } from '../../../common/api';
import { Problem } from '../components/Problem';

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
    <Paper component="main" sx={{ maxWidth: 380, mx: 'auto', mt: 12, p: 4 }}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(new FormData(event.currentTarget));
        }}
      >
        <Stack spacing={2}>
          <Typography variant="h5" component="h1">
            Welcome to Altitude
          </Typography>
          <Problem error={signIn.error} />
          <TextField label="Email" name="email" type="email" autoFocus />
          <TextField label="Password" name="password" type="password" />
          <Button type="submit" variant="contained" disabled={signIn.isPending}>
            Sign in
          </Button>
        </Stack>
      </form>
    </Paper>
  );
}
