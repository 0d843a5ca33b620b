import { Alert, Button, TextField } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { api } from '../../../common/api';
import { EntryForm } from '../components/EntryForm';

export function ForgotPage() {
  const ask = useMutation({
    mutationFn: (form: FormData) => api('POST', '/password-resets', Object.fromEntries(form)),
  });
  return (
    <EntryForm title="Reset your password" error={ask.error} onSubmit={ask.mutate}>
      {ask.isSuccess && <Alert>Check your inbox for a link</Alert>}
      <TextField label="Email" name="email" type="email" autoFocus />
      <Button type="submit" variant="contained" disabled={ask.isPending}>
        Send the link
      </Button>
    </EntryForm>
  );
}
