import { Button, TextField } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useNavigate, useSearchParams } from 'react-router';
import { api } from '../../../common/api';
import { EntryForm } from '../components/EntryForm';

export function ResetPage() {
  const [query] = useSearchParams();
  const navigate = useNavigate();
  const save = useMutation({
    mutationFn: (form: FormData) =>
      api('PUT', '/password', { token: query.get('token'), password: form.get('password') }),
    onSuccess: () => navigate('/login'),
  });
  return (
    <EntryForm title="Choose a new password" error={save.error} onSubmit={save.mutate}>
      <TextField label="New password" name="password" type="password" autoFocus />
      <Button type="submit" variant="contained" disabled={save.isPending}>
        Save
      </Button>
    </EntryForm>
  );
}
