import { useMutation, useQueryClient } from '@tanstack/react-query';

/** A mutation that stays pending until what the page shows is fresh again. */
export function useWrite<Input = void>(write: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: write, onSuccess: () => client.invalidateQueries() });
}
